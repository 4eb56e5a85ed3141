in vec3 air;

void main() {
#ifdef PER_VERTEX
  pixel = vec4(air, 1.0);
#else
  // A little noise hides the steps of so long a gradient.
  float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
  pixel = vec4(sky(pixel_ray()) + grain / 255.0, 1.0);
#endif
}
