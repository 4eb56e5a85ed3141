#pragma once

#include <cstdint>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// Tells when a room is worth saving again. Asking costs time only for the awake streets.
class SaveWatch {
 public:
  // Whether a save is worth taking, since this was last asked. True at first. A platform that
  // only runs on is no reason.
  [[nodiscard]] bool has_changed(const World& world, const State& state);

 private:
  std::uint64_t awake_digest_ = 0;
  SharedTable<Crate> parked_;
  SharedTable<Device> devices_;
  SharedTable<Undo> undo_;
};

}  // namespace handfast
