#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/hud.hpp"

// A map's hints, in the terms of each player's own keyboard or pad.

namespace handfast::ui {

// A word, or a key to draw in a ring.
struct Token {
  std::string text;
  bool is_key = false;
  std::optional<Role> whose;  // of a key, unless it is everybody's
  bool follows_space = false;
  bool has_emblem = false;  // it is one reader's key, beside another's

  bool operator==(const Token&) const = default;
};

struct Reader {
  Role role{};
  input::Labels labels;
};

// Each placeholder becomes the keys of every reader. One that names no control stays as it is.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view text, std::span<const Reader> readers);

struct Advice {
  std::vector<Token> tokens;
  std::optional<Role> only_for;  // where two share the picture, and it is not for both
  Tick since = kNever;
};

// For those who play here. If nobody does, the watcher is shown both runners'.
[[nodiscard]] std::vector<Advice> advice_for(const World& world, const State& state,
                                             const HudFacts& facts);

[[nodiscard]] float height_of(Canvas& canvas, const Advice& advice);
// On a plate that stands on `bottom`.
void draw_advice(Canvas& canvas, const Advice& advice, float bottom, float strength);

}  // namespace handfast::ui
