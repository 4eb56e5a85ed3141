out vec2 across;
flat out vec4 paint;
flat out float shape;

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  across = pattern;
  paint = vec4(colour, normal.x);
  shape = normal.y;
}
