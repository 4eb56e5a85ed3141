#pragma once

#include <string>
#include <vector>

#include "client/ui/canvas.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// The streets that a pair has walked, from above. It gives away nothing else, but for the first few
// steps of the ways that they have passed by.

namespace handfast::ui {

struct StreetMap {
  struct Road {
    StreetId street = 0;
    EntityId district = kNoEntity;
    std::vector<PlanPoint> points;  // evenly spaced
    std::string name;
  };
  struct Keepsake {
    PlanPoint at;
    bool is_found = false;
  };
  struct Walker {
    PlanPoint at;
    Role role{};
  };

  std::vector<Road> walked;
  std::vector<Road> untaken;
  std::vector<Keepsake> keepsakes;
  std::vector<Walker> runners;
};

[[nodiscard]] StreetMap map_of(const World& world, const State& state);

// The part of the plan that is shown.
struct MapWindow {
  PlanPoint middle;
  PlanPoint size{1, 1};
};

// Round what has been walked of a district, or of the world for kNoEntity or if that is nothing.
[[nodiscard]] MapWindow window_on(const StreetMap& map, EntityId district);

// Streets outside `chosen`, if that is a district, are dimmed. `age` makes the pair's mark pulse.
void draw_map(Canvas& canvas, Rect room, const World& world, const StreetMap& map, MapWindow window,
              EntityId chosen, Micros age);

}  // namespace handfast::ui
