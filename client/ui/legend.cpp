#include <vector>

#include "client/ui/hud.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::ui {
namespace {

using input::Control;
using Row = std::vector<Hint>;

constexpr float kSize = 13;
constexpr float kMargin = 16;
constexpr float kPitch = 30;

Row moves_row(const input::Labels& labels, Role role, bool is_shared) {
  const Colour colour = colour_of(role);
  Row row{{{labels[Control::Left], labels[Control::Right]}, "Run", colour},
          {{labels[Control::Jump]}, "Jump", colour},
          {{labels[Control::Hand]}, "Hand", colour},
          {{labels[Control::Throw]}, "Throw", colour},
          {{labels[Control::Use]}, "Use", colour},
          {{labels[Control::Tool]}, role == Role::Alchemist ? "Potion" : "Shot", colour}};
  if (is_shared) row.front().emblem = role;
  return row;
}

// How a lone player reaches the other runner, be that a companion or a friend.
Row partner_row(const input::Labels& labels, const HudFacts& facts) {
  Row row;
  if (facts.companion) {
    if (facts.companion->can_swap) row.push_back({{labels[Control::Swap]}, "Swap"});
    row.push_back({{labels[Control::AskToFollow]}, facts.companion->next_order});
    row.push_back({{labels[Control::AskToThrow]}, "Throw me"});
  } else {
    row.push_back({{labels[Control::Mark]}, "Mark"});
    row.push_back({{labels[Control::CountDown]}, "Count"});
    if (facts.has_chat) row.push_back({{labels[Control::Chat]}, "Chat"});
  }
  row.push_back({{labels[Control::Pause]}, facts.pause_words});
  return row;
}

}  // namespace

std::vector<Row> legend_of(const State& state, const HudFacts& facts) {
  std::vector<Row> rows;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto& labels = facts.labels[seat];
    if (!labels) continue;
    rows.push_back(moves_row(*labels, state.runners[seat].role, facts.is_shared()));
    if (!facts.is_shared()) rows.push_back(partner_row(*labels, facts));
  }
  for (Row& row : rows) std::erase_if(row, [](const Hint& hint) { return hint.keys[0].empty(); });
  return rows;
}

void draw_controls(Canvas& canvas, const State& state, const HudFacts& facts) {
  const std::vector<Row> rows = legend_of(state, facts);
  if (rows.empty()) return;

  const float bottom = canvas.height() - kMargin - kSize;
  const float left_width = pill_size(canvas, rows.front(), kSize).x;
  const float right_width = pill_size(canvas, rows.back(), kSize).x;
  const bool fit_side_by_side = left_width + right_width + 3 * kMargin < canvas.width();
  draw_pill(canvas, {kMargin + left_width / 2, bottom}, rows.front(), kSize);
  draw_pill(canvas,
            {canvas.width() - kMargin - right_width / 2, bottom - (fit_side_by_side ? 0 : kPitch)},
            rows.back(), kSize);
}

}  // namespace handfast::ui
