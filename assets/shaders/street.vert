out vec3 place;
out vec2 along_and_up;
out vec3 lit;
out vec3 warm;  // its colour under a lamp
out float remoteness;
out float clarity;
flat out float kind;

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  place = position;
  along_and_up = pattern;
  kind = finish;

  float key = ease(-0.4, 0.6, dot(normal, key_light));
  lit = colour * mix(vec3(0.5, 0.52, 0.68), vec3(1.0), key);
  lit = mix(lit, colour, finish == kGlowing || finish == kLip || finish == kPaving ? 0.85 : 0.25);
  warm = finish == kGlowing || finish == kLip
             ? lit
             : lit * vec3(1.2, 0.98, 0.62) + (1.0 - colour.g) * colour.b * vec3(0.26, 0.02, 0.36);

  // Far off, a street becomes part of the white city, and its road turns to gold.
  remoteness = ease(focus_depth + 10.0, focus_depth + 44.0, depth_of(position));
  clarity = clarity_at(position, street_reach);
  vec3 remote = lit;
  if (finish == kMasonry || finish == kStone) remote = vec3(0.78, 0.82, 1.0) * moonlit(normal);
  if (finish == kPaving || finish == kLip) {
    remote = mix(lit, kFarRoad * vec3(1.2, 1.05, 0.8), mix(0.3, 0.95, turning));
  }
  lit = mix(lit, remote, remoteness);
}
