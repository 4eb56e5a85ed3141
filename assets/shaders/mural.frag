uniform sampler2DArray album;

in vec2 texel;
in vec4 shade;
flat in float page;
flat in vec4 cutout;

void main() {
  // Texels blend only across one pixel of the screen, so pixel art stays crisp and does not crawl.
  vec2 border = floor(texel + 0.5);
  vec2 sharp = border + clamp((texel - border) / clamp(fwidth(texel), 0.001, 1.0), -0.5, 0.5);
  vec2 inside = clamp(sharp, cutout.xy, cutout.zw);
  pixel = shade * textureLod(album, vec3(inside / vec2(textureSize(album, 0).xy), page), 0.0);
}
