out vec3 air;

void main() {
  gl_Position = vec4(position.xy, 1.0, 1.0);
  air = sky(grid_ray());
}
