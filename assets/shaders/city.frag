in vec3 lit;
in float clarity;
in float height;

void main() {
#ifdef COARSE_AIR
  pixel = vec4(lit, 1.0);
#else
  pixel = vec4(veiled(lit, clarity * above_the_mist(height), pixel_ray()), 1.0);
#endif
}
