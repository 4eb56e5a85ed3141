#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "client/ui/hud.hpp"
#include "client/ui/pane.hpp"
#include "client/ui/widgets.hpp"
#include "client/ui/wording.hpp"
#include "common/sim/signals.hpp"
#include "common/sim/systems/reviving.hpp"

namespace handfast::ui {
namespace {

using input::Control;

constexpr float kPromptSize = 16;
constexpr float kPromptPitch = 35;
constexpr float kOverHead = 2.6F;  // tiles above the feet, clear of the tallest hood
constexpr float kChest = 0.8F;
constexpr std::size_t kMostOverHead = 2;
constexpr float kSharingReach = 200;

// When both players can do the same thing, it is said once, after both of their keys.
bool share_words(std::vector<Hint>& row, const Hint& hint) {
  const auto same = std::ranges::find(row, hint.words, &Hint::words);
  if (same == row.end()) return false;
  same->words.clear();
  row.insert(same + 1, hint);
  return true;
}

class Marks {
 public:
  Marks(Canvas& canvas, const Session& session, const Pane& pane, const HudFacts& facts)
      : canvas_{canvas},
        pane_{pane},
        facts_{facts},
        world_{session.world()},
        state_{session.current()} {}

  // A split screen's pane has the prompts of only its own runner.
  void draw(std::optional<Seat> only, bool bottom_is_taken) {
    for (const Runner& runner : state_.runners) draw_marker(runner);
    for (Seat seat = 0; seat < kSeats; ++seat) draw_runner(seat, only.value_or(seat) == seat);
    const Rect& area = pane_.area();
    if (!bottom_.empty() && !bottom_is_taken)
      draw_clear_of_others({area.middle().x, area.y + area.height - 104}, bottom_);
    for (const auto& [middle, row] : over_heads_) draw_clear_of_others(middle, row);
  }

 private:
  void draw_runner(Seat seat, bool with_prompts) {
    const Runner& runner = state_.runners[seat];
    if (runner.presence == Presence::Empty || runner.motion == Motion::Fallen) return;
    const auto chest = pane_.find(seat, kChest);
    if (!pane_.shows(chest)) {
      const Point badge = pane_.draw_arrow(chest, colour_of(runner.role));
      draw_emblem(canvas_, badge, 18, runner.role);
      if (runner.motion == Motion::Downed) draw_downed(runner, {badge.x, badge.y - 32});
      return;
    }
    Point above = pane_.find(seat, kOverHead).value_or(*chest);
    if (runner.motion == Motion::Downed) above.y -= draw_downed(runner, above);
    if (!facts_.labels[seat] || !with_prompts) return;
    if (facts_.companion) {
      canvas_.arrow(above, {0, 1}, 22, kInk);
      canvas_.arrow(above, {0, 1}, 16, colour_of(runner.role));
      above.y -= 16;
    }
    gather_prompts(seat, {above.x, above.y - kPromptPitch / 3});
  }

  // The seconds that are left, or how far the partner has pulled. Returns the height that it took.
  float draw_downed(const Runner& runner, Point at) {
    const Fixed revived = revive_progress(state_);
    if (revived > Fixed{}) {
      draw_meter(canvas_, {at.x - 36, at.y - 5, 72, 10}, revived.to_float(),
                 colour_of(runner.role));
    } else {
      const Ticks seconds =
          (ticks_left_downed(*world_, state_, runner) + kTicksPerSecond - 1) / kTicksPerSecond;
      canvas_.disc(at, 15, {kInk.faded(0.9F), kRose, 2});
      canvas_.text(at, std::to_string(seconds), {16, kCream, Align::Centre});
    }
    taken_.push_back({at.x - 15, at.y - 15, 30, 30});
    return 26;
  }

  void draw_marker(const Runner& runner) {
    constexpr float kRipples = 4;
    const auto mark = mark_of(*world_, state_, runner);
    if (!mark) return;
    const Colour colour = colour_of(runner.role);
    const auto at = pane_.find(mark->place);
    if (!pane_.shows(at)) {
      canvas_.text(pane_.draw_arrow(at, colour, 1), "!", {20, colour, Align::Centre});
      return;
    }
    const float ripple = std::fmod(mark->age.to_float() * kRipples, 1.F);
    canvas_.disc(*at, 8 + 30 * ripple, {kInk.faded(0), colour.faded(1 - ripple), 3});
    canvas_.disc(*at, 6, {colour, kInk, 1.5F});
    const Point head{at->x, at->y - 44};
    canvas_.arrow({at->x, at->y - 25}, {0, 1}, 30, kInk);
    canvas_.arrow({at->x, at->y - 25}, {0, 1}, 22, colour);
    canvas_.disc(head, 17, {kInk, colour, 2});
    draw_emblem(canvas_, head, 18, runner.role);
  }

  void gather_prompts(Seat seat, Point above) {
    const Runner& runner = state_.runners[seat];
    std::size_t over_head = 0;
    const auto add = [&](const Wording& wording) {
      Hint hint{{(*facts_.labels[seat])[wording.control]}, wording.words, colour_of(runner.role)};
      if (facts_.is_shared()) hint.emblem = runner.role;
      if (hint.keys[0].empty() || wording.placing == Placing::Nowhere) return;
      if (wording.placing == Placing::Bottom) {
        if (!share_words(bottom_, hint)) bottom_.push_back(hint);
      } else if (over_head++ < kMostOverHead) {
        add_over_head(above, hint);
      }
    };
    if (runner.motion == Motion::Downed) {
      return add({Control::Respawn, "Back to the checkpoint", Placing::Bottom});
    }
    for (const Prompt& prompt : prompts_for(*world_, state_, seat)) {
      add(wording_of(*world_, state_, seat, prompt, facts_.toggled_grip));
    }
  }

  void add_over_head(Point at, const Hint& hint) {
    for (auto& [middle, row] : over_heads_) {
      if (std::hypot(middle.x - at.x, middle.y - at.y) > kSharingReach) continue;
      if (!share_words(row, hint)) continue;
      middle = {(middle.x + at.x) / 2, std::min(middle.y, at.y)};
      return;
    }
    over_heads_.emplace_back(at, std::vector{hint});
  }

  // Moves the row into the pane, and up until it covers none that is already drawn.
  void draw_clear_of_others(Point middle, std::span<const Hint> row) {
    const Point size = pill_size(canvas_, row, kPromptSize);
    const Rect& area = pane_.area();
    middle.x = std::max(std::min(middle.x, area.x + area.width - size.x / 2), area.x + size.x / 2);
    const auto covers = [&](const Rect& taken) {
      return std::abs(middle.x - taken.middle().x) < (size.x + taken.width) / 2 &&
             std::abs(middle.y - taken.middle().y) < size.y;
    };
    for (auto hit = std::ranges::find_if(taken_, covers); hit != taken_.end();
         hit = std::ranges::find_if(taken_, covers)) {
      middle.y = hit->middle().y - kPromptPitch;
    }
    taken_.push_back(draw_pill(canvas_, middle, row, kPromptSize));
  }

  Canvas& canvas_;
  const Pane& pane_;
  const HudFacts& facts_;
  std::shared_ptr<const World> world_;
  const State& state_;
  std::vector<Hint> bottom_;
  std::vector<std::pair<Point, std::vector<Hint>>> over_heads_;
  std::vector<Rect> taken_;
};

}  // namespace

void draw_runner_marks(Canvas& canvas, const Session& session, const render::Renderer& renderer,
                       const HudFacts& facts, bool bottom_is_taken) {
  const bool is_split = renderer.is_split();
  for (Seat seat = 0; seat < (is_split ? kSeats : 1); ++seat) {
    const Pane pane{canvas, session, renderer, seat};
    Marks{canvas, session, pane, facts}.draw(is_split ? std::optional{seat} : std::nullopt,
                                             bottom_is_taken);
  }
}

}  // namespace handfast::ui
