in vec4 paint;

void main() { pixel = paint; }
