in vec3 air;

void main() {
#ifdef PER_VERTEX
  pixel = vec4(air, 1.0);
#else
  // A little noise hides the steps of so long a gradient.
  pixel = vec4(sky(pixel_ray()) + (grain() - 0.5) / 255.0, 1.0);
#endif
}
