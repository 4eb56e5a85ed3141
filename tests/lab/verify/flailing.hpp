#pragma once

#include "common/base/random.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// Random moves for one runner, of the kinds that get people past things: run-ups, jumps from the
// very edge, kicks off walls, and tools aimed at whatever is near.
class Flailing {
 public:
  // `heading` is the side that it tends to go to.
  Flailing(const World& world, Random& random, int heading)
      : world_{world}, random_{random}, heading_{heading} {}

  Intent next(const Runner& runner);

 private:
  void choose_move(const Runner& runner);
  Aim choose_aim(const Runner& runner);

  const World& world_;
  Random& random_;
  int heading_;
  Intent intent_;
  int move_left_ = 0;  // these three are in ticks
  int jump_in_ = -1;
  int jump_left_ = 0;
  bool jumps_at_edge_ = false;
};

}  // namespace handfast
