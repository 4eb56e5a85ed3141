out vec2 in_picture;

void main() {
  gl_Position = vec4(position.xy, 1.0, 1.0);
  in_picture = pattern;
}
