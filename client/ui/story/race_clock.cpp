#include "client/ui/story/race_clock.hpp"

#include <algorithm>

#include "client/ui/story/tally.hpp"

namespace handfast::ui {

void draw_race_clock(Canvas& canvas, const RaceFacts& race) {
  constexpr float kSize = 26;
  constexpr float kNoteSize = 13;
  std::string note = race.best ? "Best " + race_clock_text(*race.best) : "No best time yet";
  if (!race.call.empty()) note = race.call;
  const std::string time = race_clock_text(race.time);
  // Letter by letter: a line that changes every frame would fill the atlas, and jitter.
  const auto pitch = [&](char letter) {
    return canvas.width_of(letter == ':' || letter == '.' ? ":" : "0", kSize);
  };
  float digits = 0;
  for (const char letter : time) digits += pitch(letter);

  const float width = std::max(digits, canvas.width_of(note, kNoteSize)) + 48;
  const float middle = canvas.width() / 2;
  canvas.box({middle - width / 2, 12, width, 62}, {.fill = kInk.faded(0.84F), .radius = 24});
  const Colour colour = race.best && race.time > *race.best ? kRose : kCream;
  float x = middle - digits / 2;
  for (const char letter : time) {
    canvas.text({x + pitch(letter) / 2, 34}, {letter}, {kSize, colour, Align::Centre});
    x += pitch(letter);
  }
  canvas.text({middle, 59}, note, {kNoteSize, race.call.empty() ? kMist : kLamp, Align::Centre});
}

}  // namespace handfast::ui
