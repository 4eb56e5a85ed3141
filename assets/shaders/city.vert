out vec3 lit;
out float clarity;
out float above_mist;

void main() {
  gl_Position = view_projection * vec4(position, 1.0);
  lit = colour * moonlit(normal);
  clarity = clarity_at(position, pattern.x);
  above_mist = pattern.y;
  if (finish == kGlowing) {
    // A lit window carries further through the air than plaster does.
    lit = colour * vec3(1.15, 1.05, 0.85);
    clarity = sqrt(clarity);
    above_mist += 4.0;
  } else if (finish == kGilded) {
    // In play, a bright level road would look like something to stand on.
    lit = mix(lit, kFarRoad * vec3(1.3, 1.12, 0.85), mix(0.3, 0.95, turning));
  }
}
