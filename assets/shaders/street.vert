out vec3 lit;
out vec2 along_and_up;
flat out vec2 courses;  // how many to a tile, and how strongly they show
out float nearness;  // above 0 where it is in the way
FOR_PIXELS vec3 distant;  // its colour as a part of the city
FOR_PIXELS float remoteness;
FOR_PIXELS vec3 surface_sight;
FOR_PIXELS vec3 surface_normal;
FOR_PIXELS vec3 catches;  // these two give its colour in a white light, and what any light adds
FOR_PIXELS vec3 blush;

// What is left of its colour in a dark place. Floors and props stay clear enough to play by.
vec3 gloom(bool is_road, bool is_stone) {
  if (finish == kGlowing) return vec3(1.0);
  if (finish == kVault) return vec3(0.075, 0.09, 0.22);
  if (is_road) return vec3(0.42, 0.48, 0.76);
  return is_stone ? vec3(0.4, 0.42, 0.52) : vec3(0.58, 0.56, 0.72);
}

// How far a distant street's piers are let down. Nearer, they might go through the runners' own.
float stilts() {
  float foot = position.y - pattern.y - kViaductDrop;
  return clamp(foot - eye.y + kFeetBelowEye, 0.0, kLongestStilts) *
         ease(focus_depth + 12.0, focus_depth + 40.0, depth_of(position));
}

void main() {
  bool is_foot = pattern.y < 0.5 - kViaductDrop;
  vec3 place = position - vec3(0.0, is_foot ? stilts() : 0.0, 0.0);
  float height = pattern.y + (is_foot ? 0.0 : stilts());
  gl_Position = to_clip(place);
  bool is_vault = finish == kVault;
  bool is_stone = finish == kMasonry || finish == kStone;
  bool is_road = finish == kPaving || finish == kLip;
  vec3 sight = place - eye;
  vec2 ray = ray_of(sight);
  float depth = dot(sight, forward);
  float dark = is_vault ? 1.0 : darkness(ray).x;

  vec3 shade = mix(vec3(0.62, 0.64, 0.76), vec3(1.0), ease(-0.4, 0.6, dot(normal, key_light)));
  vec3 by_moon = colour * mix(shade, vec3(1.0), is_road || finish == kGlowing ? 0.8 : 0.0);
  if (is_stone) by_moon *= mix(vec3(1.0), vec3(0.58, 0.57, 0.68), ease(0.1, -0.4, ray.y));
  lit = by_moon * mix(vec3(1.0), gloom(is_road, is_stone), dark);

  // Lamplight turns pale things gold and dark things plum.
  catches = mix(by_moon * vec3(1.22, 1.27, 1.12), mix(colour, vec3(1.0), is_stone ? 0.25 : is_road ? 0.9 : 0.12), dark);
  if (is_road) catches *= 1.0 + 0.3 * dark;
  blush = (1.0 - colour.g) * colour.b * mix(vec3(0.26, 0.02, 0.36), vec3(0.1, 0.0, 0.12), dark);
  if (is_road) blush = vec3(0.0);
  float own_colour = finish == kGlowing ? 1.0 : finish == kLip ? mix(1.0, 0.45, dark) : 0.0;
  catches *= 1.0 - own_colour;
  blush = mix(blush, by_moon, own_colour);
  surface_sight = sight;
  surface_normal = normal;

  // Far off, a street becomes part of the white city, and in a bend its road turns to gold. So does
  // one that the runners are not on, however near.
  float clarity = clarity_at(position, street_reach);
  remoteness = max(ease(focus_depth + 6.0, focus_depth + 40.0, depth), 1.0 - solidity);
  distant = is_stone || is_vault ? vec3(0.76, 0.79, 1.0) * moonlit(normal) : by_moon;
  distant = veiled(distant, clarity * above_the_mist(height + kViaductDrop - 9.0), ray);
  if (is_road) distant = mix(distant, kFarRoad * vec3(1.1, 1.0, 0.9), clarity * mix(0.3, 0.95, turning));
  // Any street is dark inside a hall, and a hall that is far off is one more part of the city.
  float near_hall = solidity * ease(focus_depth + 75.0, focus_depth + 40.0, depth);
  distant = mix(distant, kIndoorFog, is_vault ? max(near_hall, darkness(ray).x) : dark);
  if (is_vault) remoteness = max(ease(focus_depth, focus_depth + 27.0, depth), 1.0 - solidity);

  // A street dissolves where it winds past the lens, and scenery wherever it is before the runners.
  float before = clamp(3.0 * dot(street_back, vec4(sight, 1.0)) + 1.0, -1.0, 2.0) *
                 ease(focus_depth + 18.0, focus_depth + 12.0, depth);
  nearness = max(4.0 * (1.25 - depth / clear_depth), before * (1.0 - solidity));
  along_and_up = vec2(pattern.x, height);
  courses = finish == kMasonry ? vec2(2.0, 0.11) : vec2(0.0, finish == kPaving ? 0.05 : 0.0);

#ifdef PER_VERTEX
#ifdef NO_LAMPS
  vec4 lamps = vec4(0.0);
#else
  vec4 lamps = lamplight(sight, normal);
#endif
  float misted = in_the_mist(height);
  lit = mix(mix(lit, lamps.rgb * catches + blush, lamps.a), distant, max(remoteness, misted));
  courses.y *= 1.0 - remoteness;
#endif
}
