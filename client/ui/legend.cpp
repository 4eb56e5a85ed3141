#include "client/ui/hud.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::ui {
namespace {

using input::Control;

std::vector<Hint> controls_row(const input::Labels& labels, Colour colour) {
  return {{{labels[Control::Left], labels[Control::Right]}, "Run", colour},
          {{labels[Control::Jump]}, "Jump", colour},
          {{labels[Control::Hand]}, "Hand", colour},
          {{labels[Control::Throw]}, "Throw", colour},
          {{labels[Control::Use]}, "Use", colour}};
}

// Says what the runner who was left is still doing, since no key is down to show it.
Hint swap_hint(const input::Labels& labels, const Runner& left) {
  std::string words = "Swap";
  if (left.input.holds(Button::Use)) {
    words += " (holding on)";
  } else if (left.input.holds(Button::Hand)) {
    words += " (hand held out)";
  }
  return {{labels[Control::Swap]}, words, colour_of(left.role)};
}

struct Move {
  std::vector<Control> controls;
  const char* words;
};

std::vector<Move> moves(bool can_swap) {
  std::vector<Move> all{{{Control::Hand}, "Both hold it to link and stay linked"},
                        {{Control::Throw}, "Linked: throw, aimed as you steer"},
                        {{Control::Hand}, "At a ledge: lower a hand"},
                        {{Control::Hand}, "In the air: catch an offered hand"},
                        {{Control::Up}, "Climb, or haul your partner up"},
                        {{Control::Use}, "Levers, winches; pull, carry, sling"},
                        {{Control::Down, Control::Jump}, "Drop through a thin floor"},
                        {{Control::Respawn}, "Back to the checkpoint"}};
  if (can_swap) {
    all.push_back({{Control::Swap}, "Swap; the other keeps their grip"});
    all.push_back({{Control::Hand, Control::Swap}, "Link: hold the first, tap the second"});
  }
  return all;
}

}  // namespace

void draw_controls(Canvas& canvas, const State& state, const HudFacts& facts) {
  constexpr float kSize = 14;
  constexpr float kMargin = 24;
  constexpr float kPitch = 30;

  std::vector<std::vector<Hint>> rows;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto& labels = facts.labels[seat];
    if (!labels) continue;
    rows.push_back(controls_row(*labels, colour_of(state.runners[seat].role)));
    if (facts.can_swap) rows.back().push_back(swap_hint(*labels, state.runners[other(seat)]));
  }
  if (rows.empty()) return;

  const auto draw_row = [&](std::span<const Hint> row, float x, float y) {
    constexpr float kInset = 4;
    const float width = width_of(canvas, row, kSize) + 4 * kInset;
    canvas.box({x - kInset, y - kPitch / 2, width, kPitch},
               {.fill = kInk.faded(0.55F), .radius = kPitch / 2});
    draw_hints(canvas, {x, y}, row, kSize);
    return width;
  };
  const float bottom = canvas.height() - kPitch;
  const float left_ends = kMargin + draw_row(rows.front(), kMargin, bottom);

  const std::vector<Hint> help{{{"Esc"}, "Moves"}};
  const auto& last = rows.size() > 1 ? rows.back() : help;
  const float right_begins = canvas.width() - kMargin - 8 - width_of(canvas, last, kSize);
  draw_row(last, right_begins, right_begins > left_ends ? bottom : bottom - kPitch - 4);

  const float help_width = width_of(canvas, help, kSize);
  if (rows.size() > 1 && right_begins - left_ends > help_width + 2 * kMargin) {
    draw_row(help, (left_ends + right_begins - help_width) / 2, bottom);
  }
}

void draw_moves(Canvas& canvas, const State& state, const HudFacts& facts) {
  constexpr float kSize = 15;
  constexpr float kPitch = 36;
  constexpr float kInset = 20;
  constexpr float kKeysWidth = 106;
  constexpr float kWordsWidth = 270;

  std::vector<Seat> seats;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (facts.labels[seat]) seats.push_back(seat);
  }
  const std::vector<Move> rows = moves(facts.can_swap);
  const float width = kKeysWidth * static_cast<float>(seats.size()) + kWordsWidth + 2 * kInset;
  const float height = kPitch * static_cast<float>(rows.size() + 1);
  const Rect plate{canvas.width() - width - 24, (canvas.height() - height) / 2, width, height};
  canvas.box(plate, {kInk.faded(0.88F), kMist.faded(0.35F), 1, 14});

  float y = plate.y;
  for (const Move& move : rows) {
    Point at{plate.x + kInset, y += kPitch};
    for (const Seat seat : seats) {
      Hint keys{.colour = colour_of(state.runners[seat].role)};
      for (const Control control : move.controls)
        keys.keys.push_back((*facts.labels[seat])[control]);
      draw_hints(canvas, at, {&keys, 1}, kSize);
      at.x += kKeysWidth;
    }
    canvas.text(at, move.words, {kSize});
  }
}

}  // namespace handfast::ui
