layout(location = 9) in float stilts;  // see client/render/footing.hpp

out vec3 lit;
FOR_PIXELS vec3 shaded;  // where something stands between it and the moon
FOR_PIXELS vec3 in_shadow_map;
FOR_PIXELS float clarity;
FOR_PIXELS float height;
FOR_PIXELS float glow;

void main() {
  bool is_foot = pattern.y < -5.5 && finish != kGlowing;
  vec3 place = position - vec3(0.0, is_foot ? stilts : 0.0, 0.0);
  gl_Position = to_clip(place);
  clarity = clarity_at(position, pattern.x);
  height = pattern.y + (is_foot ? 0.0 : stilts);
  glow = finish == kGlowing ? clarity * clarity * above_the_mist(height + 4.0) : 0.0;
  // Distance turns white to lavender, where the dark upper sky alone would turn it grey.
  vec3 bloom = (1.0 - clarity) * vec3(0.12, 0.1, 0.26);
  lit = colour * moonlit(normal) + bloom;
  shaded = colour * skylit(normal) + bloom;
  if (finish == kGlowing) {
    // A lit window carries further through the air than plaster does.
    lit = shaded = colour * vec3(1.15, 1.08, 0.95);
    clarity = sqrt(clarity);
    height += 4.0;
  } else if (finish == kGilded) {
    // In play, a bright level road would look like something to stand on.
    lit = shaded = mix(lit, kFarRoad * vec3(1.3, 1.12, 0.85), mix(0.3, 0.95, turning));
    clarity = mix(clarity, sqrt(clarity), turning);
  }
#ifdef PER_VERTEX
  lit = with_glow(veiled(lit, clarity * above_the_mist(height), ray_of(place - eye)), lit, glow);
#else
  // Lifted off its own surface, which would otherwise shadow it in stripes.
  in_shadow_map = (sight_to_shadow * vec4(place - eye + 0.2 * normal, 1.0)).xyz * 0.5 + 0.5;
#endif
}
