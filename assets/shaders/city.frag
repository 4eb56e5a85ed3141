in vec3 lit;

#ifdef PER_VERTEX

void main() { pixel = vec4(lit, 1.0); }

#else

in vec3 shaded;
in vec3 in_shadow_map;
in float clarity;
in float height;
in float glow;

uniform sampler2DShadow shadow_map;

float moonshine() {
  vec2 texel = 0.7 / vec2(textureSize(shadow_map, 0));
  float sum = 0.0;
  for (int tap = 0; tap < 4; ++tap) {
    vec2 corner = vec2(tap % 2, tap / 2) * 2.0 - 1.0;
    sum += texture(shadow_map, in_shadow_map + vec3(corner * texel, 0.0));
  }
  vec3 from_middle = abs(in_shadow_map - 0.5);
  float beyond = ease(0.43, 0.5, max(from_middle.x, max(from_middle.y, from_middle.z)));
  return mix(0.15 + 0.85 * sum / 4.0, 1.0, beyond);
}

void main() {
  vec3 plaster = mix(shaded, lit, moonshine());
  vec3 in_air = veiled(plaster, clarity * above_the_mist(height), pixel_ray());
  pixel = vec4(with_glow(in_air, lit, glow), 1.0);
}

#endif
