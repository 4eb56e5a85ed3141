#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/story/tally.hpp"

// The ending as it is staged: bars close in, the last words come one line after another, and then
// the tally. It is a function of the state, so both players and a replay see the same.

namespace handfast::ui {

struct Finale {
  std::vector<std::string> verses;
  Ticks age = 0;
  Ticks tally_at = 0;
  Ticks length = 0;  // then the game is the players' again

  [[nodiscard]] bool is_over() const { return age >= length; }
  // From 0 to 1, and back once it is over.
  [[nodiscard]] float strength() const;
};

// From when the ending is reached until it has faded away.
[[nodiscard]] std::optional<Finale> finale_of(const World& world, const State& state);

void draw_finale(Canvas& canvas, const Finale& finale, const World& world, const State& state);

}  // namespace handfast::ui
