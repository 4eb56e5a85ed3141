out vec2 in_atlas;
flat out vec4 paint;  // premultiplied, so that one blend both covers and adds light
flat out float to_next_page;

void main() {
  gl_Position = to_clip(position);
  in_atlas = pattern;
  paint = vec4(colour, normal.y) * normal.x;
  to_next_page = normal.z;
}
