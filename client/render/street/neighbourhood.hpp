#pragma once

#include <array>
#include <map>

#include "client/render/frame.hpp"
#include "common/level/world.hpp"

namespace handfast::render {

// Which streets are drawn as ground to stand on: those that the runners can come to without turning
// into an alley. Any other is a part of the white city, and dissolves where it is in the way.
class Neighbourhood {
 public:
  void update(const World& world, const Frame& frame, std::array<bool, kSeats> followed);

  // From 0 for scenery to 1 for ground.
  [[nodiscard]] float solidity_of(StreetId street) const;
  // Those whose solidity is above 0.
  [[nodiscard]] const std::map<StreetId, float>& streets() const { return solidities_; }

 private:
  std::map<StreetId, float> solidities_;
};

}  // namespace handfast::render
