in vec2 across;
flat in vec4 paint;
flat in float hardness;

void main() {
  float cover = clamp((1.0 - dot(across, across)) * hardness, 0.0, 1.0);
  pixel = paint * cover * cover * (0.4 + 0.6 * cover);
}
