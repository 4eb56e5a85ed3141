#include "common/math/curve.hpp"

#include <algorithm>
#include <cstdint>

namespace handfast {
namespace {

// How far the tangent at one end of a stretch rises over that stretch. It takes the gentler of the
// slopes on either side, and is flat at a peak, a trough or an end, which rules out overshoot.
Fixed tangent_rise(const Curve& curve, std::size_t key, std::size_t stretch) {
  if (key == 0 || key + 1 == curve.count) return {};
  const auto rise = [&](std::size_t i) { return curve.keys[i + 1].value - curve.keys[i].value; };
  const auto run = [&](std::size_t i) { return curve.keys[i + 1].time - curve.keys[i].time; };
  const std::size_t beside = key == stretch ? stretch - 1 : stretch + 1;
  if (sign(rise(beside)) != sign(rise(stretch))) return {};
  const std::int64_t borrowed = product(abs(rise(beside)), run(stretch)).raw / run(beside).raw;
  const std::int64_t own = abs(rise(stretch)).raw;
  return Fixed::from_raw(std::min(borrowed, own)) * sign(rise(stretch));
}

}  // namespace

Fixed Curve::at(Fixed time) const {
  if (time <= keys[0].time) return keys[0].value;
  if (time >= end()) return keys[count - 1].value;
  std::size_t i = 0;
  while (keys[i + 1].time <= time) ++i;
  const Key& from = keys[i];
  const Key& to = keys[i + 1];
  const Fixed share = (time - from.time) / (to.time - from.time);
  if (from.is_linear) return lerp(from.value, to.value, share);

  // As a Bezier curve, so that rounding cannot take it outside its control points.
  const Fixed leaving = from.value + tangent_rise(*this, i, i) / 3;
  const Fixed arriving = to.value - tangent_rise(*this, i + 1, i) / 3;
  const Fixed middle = lerp(leaving, arriving, share);
  return lerp(lerp(lerp(from.value, leaving, share), middle, share),
              lerp(middle, lerp(arriving, to.value, share), share), share);
}

Fixed Curve::peak() const {
  Fixed most = keys[0].value;
  for (std::size_t i = 1; i < count; ++i) most = std::max(most, keys[i].value);
  return most;
}

}  // namespace handfast
