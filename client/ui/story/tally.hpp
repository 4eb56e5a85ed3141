#pragma once

#include <string>
#include <vector>

#include "client/ui/canvas.hpp"
#include "common/sim/story.hpp"

// How a game has gone, district by district.

namespace handfast::ui {

struct TallyRow {
  EntityId district = kNoEntity;  // none for the whole world
  std::string title;
  Ticks time = 0;
  KeepsakeCount keepsakes;
  bool is_reached = true;
};

// The districts in the order of the story.
[[nodiscard]] std::vector<TallyRow> tally_of(const World& world, const State& state);
[[nodiscard]] TallyRow total_of(const World& world, const State& state);

// "4:07", or "1:02:03".
[[nodiscard]] std::string clock_text(Ticks time);
// "4:07.31".
[[nodiscard]] std::string race_clock_text(Ticks time);
// "3 of 12".
[[nodiscard]] std::string count_text(KeepsakeCount count);
[[nodiscard]] std::string title_of_district(const Object& district);

// A paper lantern. One that is still to be found is hollow.
void draw_keepsake(Canvas& canvas, Point centre, float size, bool is_found, float strength = 1);
// A hairline with a bead in its middle.
void draw_flourish(Canvas& canvas, Point middle, float width, float strength);

// From 0 to 1 and back: it rises for `fade` ticks after 0, and falls for as many before `length`.
[[nodiscard]] float swell(float age, float length, float fade);

}  // namespace handfast::ui
