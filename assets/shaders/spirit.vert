// What is seen through: the figure, ghosts and ledges of light. client/render/props/layers.hpp
// puts the opacity in the pattern.
out vec4 paint;  // premultiplied

const vec3 kDreamShade = vec3(0.74, 0.78, 1.0);
const vec3 kDreamEdge = vec3(0.46, 0.48, 0.94);

void main() {
  gl_Position = to_clip(position);
  float edge = ease(0.55, 0.1, abs(dot(normal, normalize(eye - position))));
  vec3 lit = colour * mix(kDreamShade, vec3(1.0), ease(-0.3, 0.45, dot(normal, key_light)));
  // A deeper edge keeps what is pale apart from the pale city behind it.
  lit = finish == kGlowing ? colour : lit * mix(vec3(1.0), kDreamEdge, edge);
  float opacity = mix(pattern.x, pattern.y, edge);
  paint = vec4(lit, 1.0) * opacity;
}
