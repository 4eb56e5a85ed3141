in vec2 in_picture;

uniform sampler2D picture;

// Anything more than this would keep llvmpipe from its fast path for copies.
void main() { pixel = texture(picture, in_picture); }
