#pragma once

#include <array>
#include <memory>

#include "client/bot/pilot.hpp"
#include "common/sim/step.hpp"

namespace handfast {

// Two pilots playing a room directly, with no network between them and it.
class Playthrough {
 public:
  using Pilots = std::array<std::unique_ptr<Pilot>, kSeats>;

  Playthrough(const World& world, EntityId checkpoint, Pilots pilots)
      : Playthrough{world, initial_state(world, checkpoint), std::move(pilots)} {}
  Playthrough(const World& world, State state, Pilots pilots)
      : world_{world},
        pilots_{std::move(pilots)},
        state_{std::move(state)},
        inputs_{.seats = {state_.runners[0].input, state_.runners[1].input}} {}

  static Pilots wanderers(std::uint64_t seed) {
    return {make_wanderer(2 * seed), make_wanderer(2 * seed + 1)};
  }

  void advance() {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      inputs_.seats[seat] =
          next_input(inputs_.seats[seat], pilots_[seat]->decide(world_, state_, seat));
    }
    events_.clear();
    step(world_, state_, inputs_, events_);
  }

  [[nodiscard]] bool is_done() const { return pilots_[0]->is_done() && pilots_[1]->is_done(); }
  [[nodiscard]] const Pilot& pilot(Seat seat) const { return *pilots_[seat]; }
  [[nodiscard]] const State& state() const { return state_; }
  // Those of the last tick.
  [[nodiscard]] const TickInputs& inputs() const { return inputs_; }
  [[nodiscard]] const Events& events() const { return events_; }

 private:
  const World& world_;
  Pilots pilots_;
  State state_;
  TickInputs inputs_;
  Events events_;
};

}  // namespace handfast
