in vec2 ripple_place;
in vec3 gleam;
in float cover;

float wave(float phase) { return abs(fract(phase) - 0.5) * 2.0; }

void main() {
  float lane = ripple_place.y * 1.1 + 0.3 * wave(ripple_place.x * 0.13 + clock * 0.05);
  float drift = fract(floor(lane) * 0.618);
  float streak = wave(ripple_place.x * (0.12 + 0.15 * drift) + drift * 7.0 + clock * (drift - 0.5) * 0.2);
  float glint = ease(0.24, 0.02, wave(lane)) * ease(0.35, 0.95, streak) * (0.3 + drift);
  vec3 light = gleam / (1.0 + 0.5 * gleam);
  pixel = vec4(kIndoorFog * 0.4 + light * light * 0.14 + (light * light * 0.75 + kIndoorFog * 0.5) * glint, 0.55) * cover;
}
