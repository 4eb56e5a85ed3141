in vec3 air;

const float kTau = 6.2831853;

float chance(float lot, float salt) { return fract(43.7 * fract(lot * 0.618 + salt) * fract(lot * 0.3719 + 2.3 * salt)); }

// How much of a pixel one row of the endless city's furthest roofs covers. It has `lots` to a turn.
float skyline(vec2 ray, float lots, float tallest) {
  float along = fract((atan(forward.x, -forward.z) + atan(ray.x)) / kTau) * lots;
  float lot = floor(along);
  float across = abs(2.0 * fract(along) - 1.0);
  float kind = chance(lot, 0.13);
  float quarter = 0.65 + 0.35 * sin(kTau * 11.0 * lot / lots);
  float roof = tallest * quarter * (0.25 + 0.75 * chance(lot, 0.57));
  float width = 0.5 * kTau / lots;
  if (kind < 0.3) roof += 0.8 * width * sqrt(max(0.0, 1.0 - across * across / 0.6));
  if (kind > 0.86) roof += across < 0.34 ? width * (4.5 - 5.0 * across) : 0.0;
  return clamp((roof - ray.y * inversesqrt(1.0 + ray.x * ray.x)) / ray_per_pixel.y, 0.0, 1.0);
}

void main() {
#ifdef PER_VERTEX
  pixel = vec4(air, 1.0);
#else
  vec2 ray = pixel_ray();
  float roofs = (0.14 * skyline(ray, 430.0, 0.05) + 0.2 * skyline(ray, 290.0, 0.03)) * ease(-0.07, 0.01, ray.y);
  // A little noise hides the steps of so long a gradient.
  pixel = vec4(mix(sky(ray), mid_sky, roofs) + (grain() - 0.5) / 255.0, 1.0);
#endif
}
