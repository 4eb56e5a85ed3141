#include "client/ui/messages.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "client/ui/widgets.hpp"
#include "common/net/text.hpp"

namespace handfast::ui {
namespace {

constexpr float kWidest = 380;
constexpr float kNarrowest = 160;
constexpr float kMargin = 24;
constexpr float kAboveControls = 130;
constexpr float kBelowPlates = 84;
constexpr float kInset = 12;
constexpr float kSize = 16;
constexpr float kNameSize = 13;
constexpr float kPitch = 22;
constexpr float kFade = 600'000;  // microseconds

// Returns the height that it took, or nothing if there was no room.
std::optional<float> draw_message(Canvas& canvas, const Message& message, float bottom, float room,
                                  float strength) {
  const std::vector<std::string> lines = wrap(canvas, message.text, kSize, room);
  const std::string speaker = fitted(canvas, message.speaker, kNameSize, room - 20);
  float width = message.role ? canvas.width_of(speaker, kNameSize) + 20 : 0;
  for (const std::string& line : lines) width = std::max(width, canvas.width_of(line, kSize));
  const float height = kPitch * static_cast<float>(lines.size() + (message.role ? 1 : 0)) + kInset;
  const Rect plate{canvas.width() - kMargin - width - 2 * kInset, bottom - height,
                   width + 2 * kInset, height};
  if (plate.y < kBelowPlates) return std::nullopt;

  const Colour rim = message.role ? colour_of(*message.role).faded(0.6F) : kMist.faded(0);
  canvas.box(plate, {kInk.faded(0.8F * strength), rim.faded(strength), 1, 12});
  Point at{plate.x + kInset, plate.y + (kInset + kPitch) / 2};
  if (message.role) {
    draw_emblem(canvas, {at.x + 7, at.y}, 13 * strength, *message.role);
    canvas.text({at.x + 20, at.y}, speaker, {kNameSize, colour_of(*message.role).faded(strength)});
    at.y += kPitch;
  }
  for (const std::string& line : lines) {
    canvas.text(at, line, {kSize, (message.role ? kCream : kMist).faded(strength)});
    at.y += kPitch;
  }
  return height;
}

}  // namespace

void Messages::add(Message message) {
  message.speaker = printable(message.speaker);
  message.text = printable(message.text);
  lines_.push_back(std::move(message));
  if (lines_.size() > kMostKept) lines_.pop_front();
}

void Messages::age_by(Micros elapsed) {
  for (Message& line : lines_) line.age += elapsed;
}

void Messages::draw(Canvas& canvas, float left, bool history) const {
  const float room = std::clamp(canvas.width() - kMargin - left - 2 * kInset, kNarrowest, kWidest);
  float bottom = canvas.height() - kAboveControls;
  for (const Message& line : std::views::reverse(lines_)) {
    const float strength =
        history ? 1 : std::min(1.F, static_cast<float>(kLifetime - line.age) / kFade);
    if (strength <= 0) return;
    const auto height = draw_message(canvas, line, bottom, room, strength);
    if (!height) return;
    bottom -= *height + 6;
  }
}

}  // namespace handfast::ui
