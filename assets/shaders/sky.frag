void main() { pixel = vec4(sky(pixel_ray()), 1.0); }
