// Its positions are already the corners of the screen.
void main() { gl_Position = vec4(position.xy, 1.0, 1.0); }
