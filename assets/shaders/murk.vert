// The air of a dark place: a sheet just behind the runners, which dims the city and holds the glow.
out vec4 lights;
out vec2 dark;

void main() {
  vec4 behind = sight_to_clip * vec4(forward * (focus_depth + 1.8), 1.0);
  gl_Position = vec4(position.xy, behind.z / behind.w, 1.0);
  lights = lamplit_air(grid_ray());
  dark = darkness(grid_ray());
}
