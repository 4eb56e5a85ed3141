#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Where the figure from the dream is. The rules and the picture both ask here.

namespace handfast {

struct FigurePose {
  Place place;     // of her feet
  Vec2 velocity;   // zero unless she runs
  int facing = 1;  // the way that her path leads on; a waiting figure looks back from it
  FigurePhase phase = FigurePhase::Waiting;
  Tick since = kNever;  // when the phase began
  Tick appeared_at = kNever;
  Fixed distance;  // that she has run
  Fixed faded;     // from 0 to 1
  bool has_arrived = false;
};

// At the state's tick, or one near it. Nothing before she has appeared, or after she has gone.
std::optional<FigurePose> figure_pose(const World& world, const State& state, const Object& figure,
                                      Tick tick);

// How long she has run, not counting her waits.
Ticks ticks_run(const FigureRun& figure, Tick tick);

}  // namespace handfast
