#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/input/control.hpp"
#include "client/predict/session.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/canvas.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::ui {

// What the runner whom nobody steers is doing.
struct CompanionFacts {
  std::string task;        // such as "following"
  std::string next_order;  // what its key would ask for now
  bool can_swap = false;
};

// What the HUD cannot learn from the session.
struct HudFacts {
  std::array<std::optional<input::Labels>, kSeats> labels;  // of each seat that a person steers
  std::optional<CompanionFacts> companion;
  std::string invitation;  // what a friend must do to join
  std::string save_trouble;
  bool toggled_grip = false;
  input::Labels own_labels;  // of whoever is at this machine, even if they only watch
  bool has_chat = false;
  std::string pause_words = "Menu";  // what that key does

  [[nodiscard]] bool is_shared() const { return labels[0] && labels[1]; }
};

// The player's name, or else the runner's.
[[nodiscard]] std::string name_on_screen(const Session& session, Seat seat);

// Prompts, markers and the way to a partner out of view, in every pane. Draw the world first.
// `bottom_is_taken` leaves out the prompts that go along the bottom.
void draw_runner_marks(Canvas& canvas, const Session& session, const render::Renderer& renderer,
                       const HudFacts& facts, bool bottom_is_taken);

// Each runner's name, health and potion, in the upper corners.
void draw_runner_plates(Canvas& canvas, const Session& session, const HudFacts& facts);

// Why the game, or the partner, is not moving. Nothing if both are.
struct Notice {
  std::string heading;
  std::string detail;
};
[[nodiscard]] std::optional<Notice> notice_for(const Session& session, const HudFacts& facts);

// Down the middle: the notice, a failed save, what the partner proposes, and the countdown.
// Returns where they end.
float draw_announcements(Canvas& canvas, const Session& session, const HudFacts& facts);

// The keys of each player, in at most two rows, which draw_controls() puts along the bottom.
[[nodiscard]] std::vector<std::vector<Hint>> legend_of(const State& state, const HudFacts& facts);
void draw_controls(Canvas& canvas, const State& state, const HudFacts& facts);

void draw_debug_overlay(Canvas& canvas, const Session& session, double frames_per_second);

}  // namespace handfast::ui
