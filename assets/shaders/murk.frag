in vec4 lights;
in vec2 dark;

void main() {
  // Two soft rings show where pools have run together.
  float sum = lights.a;
  float glow = 0.085 * ease(0.1, 0.22, sum) + 0.07 * ease(0.42, 0.58, sum) +
               0.3 * sum * sum / (0.75 + sum * sum);
  vec3 tint = lights.rgb / (sum + 1e-4);
  float shroud = 0.86 * dark.y;
  // Squaring deepens the colour, which the blue behind would wash out.
  pixel = vec4(tint * tint * (glow * dark.x) + kIndoorFog * (0.45 * shroud),
               shroud + (1.0 - shroud) * 0.6 * glow * dark.x);
}
