#include <algorithm>
#include <string>
#include <vector>

#include "client/ui/hud.hpp"
#include "client/ui/widgets.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::ui {
namespace {

constexpr float kMargin = 16;
constexpr float kHeight = 54;
constexpr float kTextLeft = 52;
constexpr float kNameSize = 15;
constexpr float kLongestName = 170;
constexpr float kDetailSize = 13;
constexpr float kPipPitch = 16;

const char* potion_title(Potion potion) {
  switch (potion) {
    case Potion::Fire: return "Fire";
    case Potion::Stone: break;
  }
  return "Stone";
}

std::vector<Hint> details_of(const Runner& runner, const HudFacts& facts, Seat seat) {
  if (runner.motion == Motion::Downed) return {{{}, "Down"}};
  const auto& labels = facts.labels[seat];
  std::vector<Hint> row;
  if (runner.role == Role::Alchemist) {
    row.push_back({{labels ? (*labels)[input::Control::CyclePotion] : ""},
                   potion_title(runner.tool.potion),
                   colour_of(runner.role)});
  }
  // No key is down to show either of these.
  if (labels && facts.toggled_grip && runner.input.holds(Button::Hand)) {
    row.push_back({{}, "gripping"});
  }
  if (!labels && facts.companion) row.push_back({{}, facts.companion->task});
  return row;
}

// A lost point is hollow.
void draw_health(Canvas& canvas, Point first, const Runner& runner) {
  const Colour colour = colour_of(runner.role);
  for (int pip = 0; pip < tuning::kHealth; ++pip, first.x += kPipPitch) {
    const bool is_kept = pip < tuning::kHealth - runner.wounds;
    canvas.disc(first, 6, {is_kept ? colour : kInk, colour, 1.5F});
  }
}

}  // namespace

std::string name_on_screen(const Session& session, Seat seat) {
  const std::string name = session.name_of(seat);
  return name.empty() ? title_of(session.current().runners[seat].role) : name;
}

void draw_runner_plates(Canvas& canvas, const Session& session, const HudFacts& facts) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Runner& runner = session.current().runners[seat];
    if (runner.presence == Presence::Empty) continue;
    const std::string name = fitted(canvas, name_on_screen(session, seat), kNameSize, kLongestName);
    const std::vector<Hint> details = details_of(runner, facts, seat);
    const float pips = kPipPitch * tuning::kHealth + 6;
    const float width =
        kTextLeft + 20 +
        std::max(canvas.width_of(name, kNameSize), pips + width_of(canvas, details, kDetailSize));
    const Rect plate{seat == 0 ? kMargin : canvas.width() - kMargin - width, kMargin, width,
                     kHeight};

    canvas.box(plate, {.fill = kInk.faded(0.84F), .radius = kHeight / 2});
    draw_emblem(canvas, {plate.x + 28, plate.middle().y}, 26, runner.role);
    canvas.text({plate.x + kTextLeft, plate.y + 15}, name, {kNameSize});
    draw_health(canvas, {plate.x + kTextLeft + 6, plate.y + 38}, runner);
    draw_hints(canvas, {plate.x + kTextLeft + pips, plate.y + 38}, details, kDetailSize);
  }
}

}  // namespace handfast::ui
