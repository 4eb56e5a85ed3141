out vec3 facing;
flat out vec4 paint;

void main() {
  gl_Position = to_clip(position);
  facing = normal;
  paint = vec4(colour, finish == kGlowing ? 1.0 : 0.0);
}
