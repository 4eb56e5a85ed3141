#include <algorithm>
#include <cmath>

#include "client/ui/hud.hpp"
#include "client/ui/widgets.hpp"
#include "common/sim/prompts.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::ui {
namespace {

using input::Control;

constexpr float kPromptSize = 17;
constexpr float kPromptPitch = 33;
constexpr float kOverHead = 2.6F;  // tiles above the feet, clear of the tallest hood
constexpr float kChest = 0.8F;
constexpr float kLongestGlide = 4;  // tiles a tick; anything more is a respawn
constexpr std::size_t kMostOverHead = 2;
constexpr float kSharingReach = 200;
// After this many, the offer of a hand leaves the runners' heads for the bottom of the picture.
constexpr std::uint32_t kClaspsToLearn = 3;

struct Wording {
  Control control;
  const char* words;
  // It is on offer for as long as two are linked, so it keeps out of the way, at the bottom.
  bool lasting = false;
};

Wording wording_of(Action action, bool to_the_left) {
  switch (action) {
    case Action::TakeHand: return {Control::Hand, "Take hand"};
    case Action::LowerHand: return {Control::Hand, "Lower a hand"};
    case Action::LetGo: return {Control::Hand, "Release to let go", true};
    case Action::Throw: return {Control::Throw, "Throw", true};
    case Action::Haul: return {Control::Up, "Haul up"};
    case Action::Carry: return {Control::Use, "Carry", true};
    case Action::PutDown: return {Control::Use, "Put down", true};
    case Action::Sling: return {Control::Use, "Sling"};
    case Action::Climb: return {Control::Up, "Climb"};
    case Action::Push: return {to_the_left ? Control::Left : Control::Right, "Push"};
    case Action::Pull: return {Control::Use, "Pull"};
    case Action::Turn: return {Control::Use, "Turn"};
    case Action::TurnIn: return {Control::Hand, "Hand in hand to turn in"};
    case Action::PassGate:
      return {to_the_left ? Control::Left : Control::Right, "Both to the gate"};
  }
  return {Control::Use, "Use"};
}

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
  Marks(Canvas& canvas, const Session& session, const render::Renderer& renderer)
      : canvas_{canvas},
        session_{session},
        renderer_{renderer},
        world_{session.world()},
        state_{session.current()} {}

  void draw(const HudFacts& facts) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const auto chest = find(seat, kChest);
      if (!chest || !Rect{0, 0, canvas_.width(), canvas_.height()}.contains(*chest)) {
        if (state_.runners[seat].presence != Presence::Empty) draw_arrow(seat, chest);
        continue;
      }
      Point above = find(seat, kOverHead).value_or(*chest);
      above.y -= draw_health(seat, above);
      if (!facts.labels[seat]) continue;
      if (facts.can_swap) {
        canvas_.arrow(above, {0, 1}, 22, kInk);
        canvas_.arrow(above, {0, 1}, 16, colour_of(state_.runners[seat].role));
        above.y -= 16;
      }
      gather_prompts(seat, above, *facts.labels[seat]);
    }
    if (!bottom_.empty())
      draw_clear_of_others({canvas_.width() / 2, canvas_.height() - 104}, bottom_);
    for (const auto& [middle, row] : over_heads_) draw_clear_of_others(middle, row);
  }

 private:
  // Where the point `height` above a runner's feet is drawn.
  [[nodiscard]] std::optional<Point> find(Seat seat, float height) const {
    const Body& body = state_.runners[seat].body;
    const Smoothing smoothing = session_.smoothing(runner_entity(seat));
    render::Nudge nudge{smoothing.x, smoothing.y - height};
    if (const auto back = offset_between(*world_, body, session_.previous().runners[seat].body)) {
      const render::Nudge glide{back->x.to_float(), back->y.to_float()};
      if (std::hypot(glide.x, glide.y) < kLongestGlide) {
        nudge.x += glide.x * (1 - session_.between());
        nudge.y += glide.y * (1 - session_.between());
      }
    }
    const auto pixel = renderer_.project(body.place(), nudge);
    if (!pixel) return std::nullopt;
    return canvas_.from_pixels(pixel->x, pixel->y);
  }

  void draw_arrow(Seat seat, std::optional<Point> chest) {
    constexpr float kMargin = 84;
    if (state_.runners[seat].motion == Motion::Fallen) return;
    const Point middle{canvas_.width() / 2, canvas_.height() / 2};
    // Someone behind the camera is shown as below the picture.
    const Point away = chest ? Point{chest->x - middle.x, chest->y - middle.y} : Point{0, 1};
    const float length = std::hypot(away.x, away.y);
    const Point heading{away.x / length, away.y / length};
    const float reach = 1 / std::max(std::abs(heading.x) / (middle.x - kMargin / 2),
                                     std::abs(heading.y) / (middle.y - kMargin));
    const auto along = [&](float distance) {
      return Point{middle.x + heading.x * distance, middle.y + heading.y * distance};
    };
    const Colour colour = colour_of(state_.runners[seat].role);
    canvas_.arrow(along(reach + 22), heading, 28, kInk);
    canvas_.arrow(along(reach + 22), heading, 21, colour);
    canvas_.disc(along(reach), 14, {kInk.faded(0.9F), colour, 2});
    canvas_.disc(along(reach), 7, {colour});
  }

  // Returns the height that it took.
  float draw_health(Seat seat, Point at) {
    constexpr float kPitch = 16;
    const Runner& runner = state_.runners[seat];
    if (runner.wounds == 0) return 0;
    const Colour colour = colour_of(runner.role);
    at.x -= kPitch * (tuning::kHealth - 1) / 2;
    for (int pip = 0; pip < tuning::kHealth; ++pip, at.x += kPitch) {
      canvas_.disc(at, 7, {kInk});
      canvas_.disc(at, 5, {pip < tuning::kHealth - runner.wounds ? colour : kInk, colour, 1.5F});
    }
    return kPitch;
  }

  void gather_prompts(Seat seat, Point above, const input::Labels& labels) {
    const Runner& runner = state_.runners[seat];
    const bool is_practised = state_.count(EventKind::Clasped) >= kClaspsToLearn;
    std::size_t over_head = 0;
    for (const Prompt& prompt : prompts_for(*world_, state_, seat)) {
      const auto seen = world_->seen_from(runner.body.street, prompt.place);
      const Wording wording = wording_of(prompt.action, seen && seen->x < runner.body.position.x);
      const Hint hint{{labels[wording.control]}, wording.words, colour_of(runner.role)};
      if (wording.lasting || (prompt.action == Action::TakeHand && is_practised)) {
        if (!share_words(bottom_, hint)) bottom_.push_back(hint);
      } else if (over_head++ < kMostOverHead) {
        add_over_head({above.x, above.y - kPromptPitch / 3}, hint);
      }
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

  // Moves the row up until it covers none that is already drawn.
  void draw_clear_of_others(Point middle, std::span<const Hint> row) {
    const float width = width_of(canvas_, row, kPromptSize) + 16;
    Rect area{std::clamp(middle.x - width / 2, 0.F, canvas_.width() - width),
              middle.y - kPromptPitch / 2, width, kPromptPitch - 2};
    const auto covers = [&](const Rect& other) {
      return area.x < other.x + other.width && other.x < area.x + area.width &&
             std::abs(area.y - other.y) < area.height;
    };
    for (auto hit = std::ranges::find_if(taken_, covers); hit != taken_.end();
         hit = std::ranges::find_if(taken_, covers)) {
      area.y = hit->y - kPromptPitch;
    }
    taken_.push_back(area);
    canvas_.box(area, {.fill = kInk.faded(0.62F), .radius = area.height / 2});
    draw_hints(canvas_, {area.x + 2, area.y + area.height / 2}, row, kPromptSize);
  }

  Canvas& canvas_;
  const Session& session_;
  const render::Renderer& renderer_;
  std::shared_ptr<const World> world_;
  const State& state_;
  std::vector<Hint> bottom_;
  std::vector<std::pair<Point, std::vector<Hint>>> over_heads_;
  std::vector<Rect> taken_;
};

}  // namespace

void draw_runner_marks(Canvas& canvas, const Session& session, const render::Renderer& renderer,
                       const HudFacts& facts) {
  Marks{canvas, session, renderer}.draw(facts);
}

}  // namespace handfast::ui
