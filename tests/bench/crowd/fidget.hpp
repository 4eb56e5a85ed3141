#pragma once

#include <cstdint>

#include "common/base/random.hpp"
#include "common/sim/input.hpp"

namespace handfast {

// A busy player who never looks: they run, turn, jump, take hands, throw and use their tool.
class Fidget {
 public:
  static constexpr int kChangesPerSecond = 5;

  explicit Fidget(std::uint64_t seed) : random_{seed} {}

  // Call it once for each tick.
  Intent next();

 private:
  void change();

  Random random_;
  Intent intent_{.stick = {Stick::kFull, 0}};
};

}  // namespace handfast
