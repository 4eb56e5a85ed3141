void main() { pixel = vec4(kInk, 1.0); }
