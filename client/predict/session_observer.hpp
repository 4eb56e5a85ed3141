#pragma once

#include <span>

#include "common/level/pack.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/events.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// Watches a session from inside, to measure or record it.
class SessionObserver {
 public:
  virtual ~SessionObserver() = default;

  // On joining, rejoining and reloading: the ticks that follow need not continue those before.
  virtual void on_joined(const Pack& /*pack*/, const World& /*world*/, Epoch /*epoch*/) {}

  // A tick has been predicted for the first time. Reruns are not reported.
  virtual void on_predicted(const State& /*state*/, const TickInputs& /*inputs*/) {}

  // What Session::current() gives, at the end of each advance().
  virtual void on_shown(const State& /*state*/) {}

  // A snapshot. `inputs` are what the server applied on each tick since the last one, and `events`
  // what they caused. Both are empty if the ticks in between are not all known.
  virtual void on_confirmed(const State& /*state*/, std::span<const TickInputs> /*inputs*/,
                            std::span<const Event> /*events*/) {}
};

}  // namespace handfast
