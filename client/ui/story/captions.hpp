#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/ui/story/advice.hpp"
#include "client/ui/story/tally.hpp"

// What the story says over the picture. All of it is read from the state, so it is the same online,
// in a replay and after a seek.

namespace handfast::ui {

struct Caption {
  std::string text;
  std::string heading;  // who speaks, or a district's place in the story
  float strength = 0;   // as it fades in and out
};

struct Captions {
  std::optional<Caption> line;
  std::optional<Caption> district;  // as the pair enters it
  std::optional<Caption> keepsake;  // the count, as one is found
  std::vector<Advice> advice;
};

[[nodiscard]] Captions captions_of(const World& world, const State& state, const HudFacts& facts);

// `top` is the first free height down the middle. What would dim one of `runners` fades.
void draw_captions(Canvas& canvas, const Captions& captions, Tick now, float top,
                   std::span<const Point> runners);

}  // namespace handfast::ui
