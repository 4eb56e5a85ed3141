in vec2 across;
flat in vec4 paint;
flat in float shape;

// SpriteShape in client/render/sprites.hpp.
const float kGlow = 0.0;
const float kCloud = 1.0;
const float kMoon = 3.0;

float sea(vec2 centre, float size) {
  vec2 gap = across - centre;
  return max(0.0, 1.0 - dot(gap, gap) / (size * size));
}

// The result is premultiplied, so one blend both covers and adds light.
void main() {
  float inside = max(0.0, 1.0 - dot(across, across));
  float cover = min(1.0, inside / max(2.0 * length(dFdx(across)) * 1.3, 1e-4));
  vec3 tint = paint.rgb;
  if (shape == kGlow || shape == kCloud) cover = inside * inside;
  if (shape == kGlow) cover *= cover;
  if (shape == kMoon) {
    float seas = sea(vec2(-0.3, 0.4), 0.5) + sea(vec2(0.15, 0.2), 0.35) + sea(vec2(-0.35, -0.3), 0.45);
    tint -= vec3(0.045, 0.045, 0.0) * seas;
  }
  cover *= paint.a;
  pixel = vec4(tint * cover, shape == kGlow ? 0.45 * cover : cover);
}
