#include "client/render/overlaps.hpp"

#include <algorithm>

#include "common/level/limits.hpp"
#include "common/level/ways.hpp"

namespace handfast::render {

std::vector<DrawnPart> drawn_parts(const World& world) {
  std::vector<DrawnPart> parts;
  parts.reserve(world.streets().size());
  for (const Street& street : world.streets()) {
    parts.push_back({-kStreetMargin, street.size.x.to_float() + kStreetMargin});
  }
  for (std::size_t id = 0; id < parts.size(); ++id) {
    for (const Way& gate : world.streets()[id].ways) {
      if (!is_overlap(gate, world.streets()[id], world.street(gate.to))) continue;
      const Fixed middle = Fixed::from_int(gate.area.centre().x.floor());
      const float here = middle.to_float();
      const float there = (middle + gate.shift().x).to_float();
      DrawnPart& ending = gate.rightwards ? parts[id] : parts[gate.to];
      DrawnPart& starting = gate.rightwards ? parts[gate.to] : parts[id];
      ending.to = std::min(ending.to, gate.rightwards ? here : there);
      starting.from = std::max(starting.from, gate.rightwards ? there : here);
    }
  }
  return parts;
}

}  // namespace handfast::render
