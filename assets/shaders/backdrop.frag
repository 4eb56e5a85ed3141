in vec2 in_backdrop;

uniform sampler2D backdrop;

void main() { pixel = texture(backdrop, in_backdrop); }
