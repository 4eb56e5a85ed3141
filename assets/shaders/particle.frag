in vec2 in_atlas;
flat in vec4 paint;
flat in float to_next_page;

uniform sampler2D atlas;

const float kPages = 8.0;  // as in client/render/particles/atlas.hpp

void main() {
  float page = texture(atlas, in_atlas).r;
  float next = texture(atlas, in_atlas + vec2(1.0 / kPages, 0.0)).r;
  pixel = paint * mix(page, next, to_next_page);
}
