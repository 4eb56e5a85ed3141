#include "client/ui/replay_bar.hpp"

#include <iomanip>
#include <sstream>

#include "client/ui/widgets.hpp"

namespace handfast::ui {
namespace {

using input::Control;

constexpr float kMargin = 24;
constexpr float kInset = 16;
constexpr float kHeight = 72;
constexpr float kTextSize = 14;

std::string clock_of(std::int64_t frames) {
  const std::int64_t seconds = frames / kTicksPerSecond;
  std::ostringstream text;
  text << seconds / 60 << ':' << std::setw(2) << std::setfill('0') << seconds % 60;
  return text.str();
}

std::string length_of(std::int64_t frames) {
  return frames == 1 ? "1 tick" : std::to_string(frames / kTicksPerSecond) + " s";
}

std::string speed_of(const ReplaySession& session) {
  std::ostringstream text;
  text << session.speed() / 100.0 << "×";
  return text.str();
}

std::vector<Hint> hints_for(const ReplaySession& session, const Remote& remote,
                            const input::Labels& labels) {
  const bool paused = session.is_paused();
  const auto chosen = remote.chosen();
  const Control restart = labels[Control::Respawn].empty() ? Control::Chat : Control::Respawn;
  std::vector<Hint> hints{
      {{labels[Control::Jump]}, paused ? "Play" : "Pause"},
      {{labels[Control::Left], labels[Control::Right]}, length_of(Remote::stride(paused, false))},
      {{labels[Control::Hand]}, "held: " + length_of(Remote::stride(paused, true))},
      {{labels[Control::Down], labels[Control::Up]}, "Speed " + speed_of(session)},
      {{labels[restart]}, "Restart"},
      {{labels[Control::Throw]}, "Follow", chosen ? colour_of(*chosen) : kMist, chosen}};
  std::erase_if(hints, [](const Hint& hint) { return hint.keys[0].empty(); });
  return hints;
}

void draw_play_sign(Canvas& canvas, Point centre, bool paused) {
  if (!paused) return canvas.arrow(centre, {1, 0}, 16, kCream);
  for (const float offset : {-6.0F, 2.0F}) {
    canvas.box({centre.x + offset, centre.y - 7, 4, 14}, {.fill = kCream, .radius = 1});
  }
}

void draw_track(Canvas& canvas, Point left, float width, const ReplaySession& session) {
  constexpr float kThickness = 4;
  const auto last = static_cast<float>(session.last_position());
  const float played = last > 0 ? width * static_cast<float>(session.position()) / last : 0;
  const float top = left.y - kThickness / 2;
  canvas.box({left.x, top, width, kThickness}, {.fill = kMist.faded(0.3F), .radius = 2});
  canvas.box({left.x, top, played, kThickness}, {.fill = kLamp, .radius = 2});
  canvas.disc({left.x + played, left.y}, 7, {.fill = kCream});
}

}  // namespace

void draw_replay_bar(Canvas& canvas, const ReplaySession& session, const Remote& remote,
                     const input::Labels& labels) {
  const Rect plate{kMargin, canvas.height() - kHeight - kMargin / 2, canvas.width() - 2 * kMargin,
                   kHeight};
  canvas.box(plate, {.fill = kInk.faded(0.75F), .radius = 14});
  const float left = plate.x + kInset;
  const float right = plate.x + plate.width - kInset;

  const float upper = plate.y + 19;
  const std::string length = clock_of(session.last_position());
  const std::string ending = session.is_cut_short() ? length + ", cut short" : length;
  const float track_begins = left + 24 + canvas.width_of(length, kTextSize) + kInset;
  const float track_ends = right - canvas.width_of(ending, kTextSize) - kInset;
  draw_play_sign(canvas, {left + 8, upper}, session.is_paused());
  canvas.text({left + 24, upper}, clock_of(session.position()), {kTextSize});
  draw_track(canvas, {track_begins, upper}, track_ends - track_begins, session);
  canvas.text({right, upper}, ending, {kTextSize, kMist, Align::Right});

  const float lower = plate.y + 49;
  draw_hints(canvas, {left, lower}, hints_for(session, remote, labels), kTextSize);
  if (session.is_paused()) {
    canvas.text({right, lower}, "tick " + std::to_string(session.current().tick),
                {kTextSize, kMist, Align::Right});
  }
}

}  // namespace handfast::ui
