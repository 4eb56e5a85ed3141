#pragma once

#include <string_view>

#include "common/level/classes.hpp"
#include "common/sim/events.hpp"
#include "common/sim/runner.hpp"

// Which effect goes with what. assets/audio/scripts/effects.py makes them.

namespace handfast::audio {

struct Effect {
  std::string_view name;  // empty for silence
  // A note must stay in tune with the music. A noise varies a little, so that it does not tire.
  bool is_note = false;
  bool carries = false;  // it is heard at any distance
};

// `source` is the class of the object whose event it is, if any.
Effect effect_of(EventKind kind, ObjectClass source);

// What a runner sounds like as they go, once in every so many tiles.
struct Tread {
  std::string_view effect;
  float every = 0;
};
Tread tread_of(const Runner& runner);

}  // namespace handfast::audio
