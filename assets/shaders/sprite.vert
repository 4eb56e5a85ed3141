out vec2 across;
flat out vec4 paint;  // premultiplied, so that one blend both covers and adds light
flat out float hardness;

void main() {
  gl_Position = to_clip(position);
  across = pattern;
  paint = vec4(colour, normal.y) * normal.x;
  float radius_in_pixels = normal.z / (depth_of(position) * ray_per_pixel.y);
  hardness = max(1.0, 0.4 * radius_in_pixels);
}
