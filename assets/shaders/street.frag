in vec3 place;
in vec2 along_and_up;
in vec3 lit;
in vec3 warm;
in float remoteness;
in float clarity;
flat in float kind;

const float kLampRadius = 5.5;
const float kViaductDrop = 34.0;  // as in client/render/street/masonry.hpp

float speckle(vec2 cell) { return fract(52.98 * fract(dot(cell, vec2(0.0671, 0.3584)))); }

// Summing first merges neighbouring pools.
float lamplight() {
  float sum = 0.0;
  for (int i = 0; i < kLamps; ++i) {
    vec3 gap = lamps[i].xyz - place;
    float pool = max(0.0, 1.0 - dot(gap, gap) / (kLampRadius * kLampRadius));
    sum += pool * pool * lamps[i].w;
  }
  return ease(-0.1, 0.62, sum) * min(1.0, 12.0 * sum);
}

// The shade of courses of stone, or of the joints in paving.
float stonework() {
  float course = floor(along_and_up.y * 2.0);
  vec2 stones = vec2(along_and_up.x * 0.9 + 0.5 * course, along_and_up.y * 2.0);
  if (kind == kPaving) stones = vec2(along_and_up.x, 0.5);
  vec2 from_joint = (0.5 - abs(fract(stones) - 0.5)) * vec2(1.1, 0.5);
  float pixel_size = focus_depth * ray_per_pixel.y;
  float joint = max(0.0, 1.0 - min(from_joint.x, from_joint.y) / (0.012 + pixel_size));
  float tone = kind == kPaving ? 0.03 : 0.11;
  float shade = tone * (speckle(floor(stones)) - 0.5) - (0.06 + tone) * joint;
  return kind == kMasonry || kind == kPaving ? 1.0 + shade * (1.0 - remoteness) : 1.0;
}

void main() {
  // A street that winds past the lens dissolves, rather than hide the one being run.
  if (depth_of(place) < clear_depth * (1.0 + 0.25 * speckle(gl_FragCoord.xy))) discard;

  vec2 ray = pixel_ray();
  vec3 near = mix(lit, warm, lamplight() * (1.0 - remoteness)) * stonework();
  if (kind == kMasonry || kind == kStone) {
    float sunk = ease(0.1, mix(-0.34, -0.6, turning), ray.y) * (1.0 - remoteness);
    near *= mix(vec3(0.98), vec3(0.58, 0.57, 0.68), sunk);
  }
  float above_mist = ease(-kViaductDrop, -0.3 * kViaductDrop, along_and_up.y);
  float clearing = kind == kPaving || kind == kLip ? 0.6 * turning : 0.0;
  pixel = vec4(mix(near, veiled(near, clarity * above_mist, ray),
                   max(remoteness * (1.0 - clearing * clarity), 1.0 - above_mist)), 1.0);
}
