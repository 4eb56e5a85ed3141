#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "common/level/world.hpp"
#include "tests/lab/soak/heap.hpp"
#include "tests/lab/soak/tally.hpp"

namespace handfast {

// Two wanderers in one room of one server, with all that can befall them. See docs/testing.md.
struct Soak {
  std::shared_ptr<const World> world;
  int minutes = 24 * 60;  // simulated
  std::uint64_t seed = 1;
  double haste = 1;  // divides the time between mishaps, moves and reloads
  std::function<void(int minute, const Tally& so_far)> each_minute;
};

struct SoakResult {
  Tally tally;
  HeapTrend heap;
};

[[nodiscard]] Result<SoakResult> run_soak(const Soak& soak);

}  // namespace handfast
