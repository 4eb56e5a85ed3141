#pragma once

#include "client/input/control.hpp"
#include "client/ui/canvas.hpp"
#include "client/watch/remote.hpp"

namespace handfast::ui {

// The timeline and its controls, along the bottom.
void draw_replay_bar(Canvas& canvas, const ReplaySession& session, const Remote& remote,
                     const input::Labels& labels);

}  // namespace handfast::ui
