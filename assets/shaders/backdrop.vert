out vec2 in_backdrop;

void main() {
  gl_Position = vec4(position.xy, 1.0, 1.0);
  in_backdrop = position.xy * 0.5 + 0.5;
}
