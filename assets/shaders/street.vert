out vec3 lit;
out vec3 distant;  // its colour as a part of the city
out float remoteness;
out float nearness;  // above 0 where it is too near the lens
out vec2 along_and_up;
flat out vec2 courses;  // how many to a tile, and how strongly they show

const float kLampRadius = 5.5;

// Summing first merges neighbouring pools.
float lamplight() {
  float sum = 0.0;
  for (int i = 0; i < kLamps; ++i) {
    vec3 gap = lamps[i].xyz - position;
    float pool = max(0.0, 1.0 - dot(gap, gap) / (kLampRadius * kLampRadius));
    sum += pool * pool * lamps[i].w;
  }
  return ease(-0.1, 0.62, sum) * min(1.0, 12.0 * sum);
}

// Lamplight turns pale things gold and dark things plum.
vec3 warmed(vec3 cool) {
  return cool * vec3(1.2, 0.98, 0.62) + (1.0 - colour.g) * colour.b * vec3(0.26, 0.02, 0.36);
}

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  bool is_stone = finish == kMasonry || finish == kStone;
  bool is_road = finish == kPaving || finish == kLip;
  vec2 ray = vertex_ray();

  vec3 shade = mix(vec3(0.62, 0.64, 0.76), vec3(1.0), ease(-0.4, 0.6, dot(normal, key_light)));
  lit = colour * mix(shade, vec3(1.0), is_road || finish == kGlowing ? 0.8 : 0.0);
  if (finish != kGlowing && finish != kLip) lit = mix(lit, warmed(lit), lamplight());
  if (is_stone) lit *= mix(vec3(1.0), vec3(0.58, 0.57, 0.68), ease(0.1, -0.4, ray.y));

  // Far off, a street becomes part of the white city, and in a bend its road turns to gold.
  float depth = depth_of(position);
  float clarity = clarity_at(position, street_reach);
  remoteness = ease(focus_depth + 6.0, focus_depth + 40.0, depth);
  distant = is_stone ? vec3(0.76, 0.79, 1.0) * moonlit(normal) : lit;
  distant = veiled(distant, clarity * above_the_mist(pattern.y + kViaductDrop - 9.0), ray);
  if (is_road) distant = mix(distant, kFarRoad, clarity * mix(0.3, 0.9, turning));

  nearness = 4.0 * (1.25 - depth / clear_depth);
  along_and_up = pattern;
  courses = finish == kMasonry ? vec2(2.0, 0.11) : vec2(0.0, finish == kPaving ? 0.05 : 0.0);
}
