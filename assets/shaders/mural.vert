// A world's own images. MuralVertex in client/render/murals/panels.hpp fills these.
layout(location = 6) in vec3 texel_and_page;
layout(location = 7) in vec4 cutout_texels;
layout(location = 8) in vec4 tint;

out vec2 texel;
out vec4 shade;  // premultiplied
flat out float page;
flat out vec4 cutout;

const vec3 kMoonlight = vec3(0.9, 0.92, 1.0);
const vec3 kGloom = vec3(0.26, 0.3, 0.48);

void main() {
  gl_Position = to_clip(position);
  texel = texel_and_page.xy;
  page = texel_and_page.z;
  cutout = cutout_texels;

  vec3 sight = position - eye;
  vec4 lamps = lamplight(sight, normal);
  vec3 light = mix(kMoonlight, kGloom, darkness(ray_of(sight)).x);
  light = mix(light, 0.25 + lamps.rgb, lamps.a);

  // It fades where its street becomes part of the white city, and where it would fill the lens.
  float depth = dot(sight, forward);
  float shown = solidity * ease(focus_depth + 45.0, focus_depth + 12.0, depth) *
                ease(clear_depth, 1.25 * clear_depth, depth);
  shade = vec4(light * tint.rgb, 1.0) * tint.a * shown;
}
