#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/input/control.hpp"
#include "client/predict/session.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/canvas.hpp"

namespace handfast::ui {

// What the HUD cannot learn from the session.
struct HudFacts {
  std::array<std::optional<input::Labels>, kSeats> labels;  // of each seat that a person steers
  bool can_swap = false;
  std::string invitation;  // what a friend must do to join
};

// Prompts, health and the way to a partner out of view. Draw the world first.
void draw_runner_marks(Canvas& canvas, const Session& session, const render::Renderer& renderer,
                       const HudFacts& facts);

// Why the game, or the partner, is not moving. Nothing if both are.
struct Notice {
  std::string heading;
  std::string detail;
};
[[nodiscard]] std::optional<Notice> notice_for(const Session& session, const HudFacts& facts);

// A row of keys for each player, along the bottom.
void draw_controls(Canvas& canvas, const State& state, const HudFacts& facts);

// How each move is done, on the right of the picture.
void draw_moves(Canvas& canvas, const State& state, const HudFacts& facts);

void draw_debug_overlay(Canvas& canvas, const Session& session, double frames_per_second);

}  // namespace handfast::ui
