#include "common/level/bridges.hpp"

#include <cstdint>
#include <span>

namespace handfast {

Fixed bridge_length(const Object& bridge, Fixed sag) {
  return rope_length(bridge.points[0], bridge.points[1], bridge.number(Property::Hang) + sag);
}

Rope hang_bridge(const Object& bridge, JointWeights load, Fixed sag) {
  const std::int32_t inner_joints = bridge.whole(Property::Segments) - 1;
  for (Fixed& weight : load) weight += Fixed::ratio(1, inner_joints);
  return hang_rope(bridge.points[0], bridge.points[1], bridge_length(bridge, sag),
                   std::span{load}.first(inner_joints));
}

}  // namespace handfast
