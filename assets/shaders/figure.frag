in vec3 facing;
flat in vec4 paint;

// Runners take no mist and no lamplight: their colours are how players find themselves.
void main() {
  float key = max(paint.a, ease(-0.15, 0.4, dot(normalize(facing), key_light)));
  pixel = vec4(paint.rgb * mix(vec3(0.8, 0.7, 0.78), vec3(1.0), key), 1.0);
}
