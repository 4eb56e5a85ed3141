#pragma once

#include <cstdint>

#include "client/input/control.hpp"
#include "common/sim/prompts.hpp"

namespace handfast::ui {

// Where a prompt is shown. One that is on offer for long keeps out of the way, at the bottom.
enum class Placing : std::uint8_t { OverHead, Bottom, Nowhere };

struct Wording {
  input::Control control{};
  const char* words = "";
  Placing placing = Placing::OverHead;
};

[[nodiscard]] Wording wording_of(const World& world, const State& state, Seat seat,
                                 const Prompt& prompt, bool toggled_grip);

}  // namespace handfast::ui
