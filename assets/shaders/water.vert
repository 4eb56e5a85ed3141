out vec2 ripple_place;
out vec3 gleam;
out float cover;

void main() {
  gl_Position = to_clip(position);
  ripple_place = pattern;
  cover = normal.x;
  // Each light lays a path across the water, straight towards the eye.
  gleam = vec3(0.0);
  for (int i = 0; i < LIGHT_COUNT; ++i) {
    vec3 light = light_sights[i].xyz;
    float aside = (vertex_ray().x - ray_of(light).x) * dot(light, forward);
    gleam += light_colours[i].rgb * pool(i, 1.6 * aside * aside);
  }
}
