out vec3 lit;
out float clarity;
out float height;

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  lit = colour * moonlit(normal);
  clarity = clarity_at(position, pattern.x);
  height = pattern.y;
  // Distance turns white to lavender, where the dark upper sky alone would turn it grey.
  lit += (1.0 - clarity) * vec3(0.12, 0.1, 0.26);
  if (finish == kGlowing) {
    // A lit window carries further through the air than plaster does.
    lit = colour * vec3(1.15, 1.08, 0.95);
    clarity = sqrt(clarity);
    height += 4.0;
  } else if (finish == kGilded) {
    // In play, a bright level road would look like something to stand on.
    lit = mix(lit, kFarRoad * vec3(1.3, 1.12, 0.85), mix(0.3, 0.95, turning));
  }
#ifdef COARSE_AIR
  lit = veiled(lit, clarity * above_the_mist(height), vertex_ray());
#endif
}
