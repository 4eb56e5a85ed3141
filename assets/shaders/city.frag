in vec3 lit;
in float clarity;
in float above_mist;

void main() { pixel = vec4(veiled(lit, clarity * ease(-12.0, 7.0, above_mist)), 1.0); }
