out vec3 facing;
flat out vec4 paint;

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  facing = normal;
  paint = vec4(colour, finish == kGlowing ? 1.0 : 0.0);
}
