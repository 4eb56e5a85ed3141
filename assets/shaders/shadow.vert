void main() { gl_Position = sight_to_shadow * vec4(position - eye, 1.0); }
