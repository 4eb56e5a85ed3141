// A swollen copy of a figure, of which only the inside is drawn.
void main() {
  float width = finish == kGlowing ? 0.0 : max(0.045, 1.1 * focus_depth * ray_per_pixel.y);
  gl_Position = sight_to_clip * vec4(position - eye + normal * width, 1.0);
}
