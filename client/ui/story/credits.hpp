#pragma once

#include "client/ui/canvas.hpp"
#include "common/base/time.hpp"

namespace handfast::ui {

// Each part fades in after the one before. `age` is the page's.
void draw_credits(Canvas& canvas, Rect room, Micros age);

}  // namespace handfast::ui
