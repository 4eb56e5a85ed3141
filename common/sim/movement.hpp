#pragma once

#include "common/sim/solids.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {

// How a kind of body meets the solids.
struct Build {
  Vec2 size;
  Fixed step;      // the highest bump that it rides over
  Fixed steepest;  // floor, as rise over run
  Fixed corner_correction;
  Ignoring ignoring;
};

constexpr Build kRunnerBuild{tuning::kRunnerSize, tuning::kRunnerStep, tuning::kRunnerSteepest,
                             tuning::kCornerCorrection};

constexpr Box runner_box(const Body& body) { return box_on(body.position, tuning::kRunnerSize); }

// The only ways in which a body changes place, short of respawning. All go through the one sweep.
class Mover {
 public:
  Mover(const Solids& solids, Body& body, const Build& build = kRunnerBuild)
      : solids_{solids}, body_{body}, build_{build} {}

  // By its velocity, over slopes and bumps. It loses the speed that solids stop, and finds its
  // ground.
  void move();
  // Sideways, keeping to the ground if it is on it. Its velocity is left alone.
  void walk(Fixed distance);
  // Straight, as far as the solids allow. Returns whether it went the whole way.
  bool shift(Vec2 offset);
  // Onto the floor, if there is one within `depth`. Otherwise it is in the air.
  void find_ground(Fixed depth);

 private:
  [[nodiscard]] Hit sweep(Axis axis, Fixed distance, Vec2 from = {}) const;
  [[nodiscard]] Fixed step_for(Fixed distance) const;
  bool go_across(Fixed distance);
  void keep_to_ground(Fixed step);
  void rise();
  void fall();
  void stand_on(const Hit& floor);

  const Solids& solids_;
  Body& body_;
  Build build_;
};

// What lies within `distance` of a runner's body.
Hit probe(const Solids& solids, const Body& body, Axis axis, Fixed distance);

}  // namespace handfast
