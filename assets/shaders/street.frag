in vec3 lit;
in vec2 along_and_up;
flat in vec2 courses;
#ifdef DISSOLVES
in float nearness;
#endif
#ifndef PER_VERTEX
in vec3 distant;
in float remoteness;
in vec3 surface_sight;
in vec3 surface_normal;
in vec3 catches;
in vec3 blush;
#endif

float speckle(vec2 cell) { return fract(52.98 * fract(dot(cell, vec2(0.0671, 0.3584)))); }

// The shade of each stone and of the joints between them. Paving is one endless course.
float stonework() {
  float up = along_and_up.y * courses.x + 0.5;
  vec2 stones = vec2(along_and_up.x * 0.9 + 0.5 * floor(up), up);
  vec2 from_joint = (0.5 - abs(fract(stones) - 0.5)) * vec2(1.1, 0.5);
  float joint = max(0.0, 1.0 - 28.0 * min(from_joint.x, from_joint.y));
  return 1.0 + courses.y * (speckle(floor(stones)) - 0.5 - 1.6 * joint);
}

void main() {
#if defined(DISSOLVES) && defined(PER_VERTEX)
  if (nearness > grain()) discard;
#endif
#if defined(PER_VERTEX) && defined(NO_STONES)
  pixel = vec4(lit, 1.0);
#elif defined(PER_VERTEX)
  pixel = vec4(lit * stonework(), 1.0);
#else
  vec4 lamps = lamplight(surface_sight, normalize(surface_normal));
  vec3 near = mix(lit, lamps.rgb * catches + blush, lamps.a) * stonework();
  pixel = vec4(mix(near, distant, max(remoteness, in_the_mist(along_and_up.y))), 1.0);
#ifdef DISSOLVES
  // The share of its samples that it covers. Grain hides the steps from one to the next.
  if (nearness >= 1.0) discard;
  pixel.a = nearness > 0.0 ? 1.0 - nearness + 0.15 * (grain() - 0.5) : 1.0;
#endif
#endif
}
