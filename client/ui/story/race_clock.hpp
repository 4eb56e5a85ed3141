#pragma once

#include <optional>
#include <string>

#include "client/ui/canvas.hpp"
#include "common/base/time.hpp"

namespace handfast::ui {

struct RaceFacts {
  Ticks time = 0;
  std::optional<Ticks> best;
  std::string call;  // what the pair must do, before the clock starts
};

// At the top, between the runners' plates.
void draw_race_clock(Canvas& canvas, const RaceFacts& race);

}  // namespace handfast::ui
