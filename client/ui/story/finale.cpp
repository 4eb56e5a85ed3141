#include "client/ui/story/finale.hpp"

#include <algorithm>
#include <sstream>

#include "client/ui/widgets.hpp"
#include "common/net/text.hpp"

namespace handfast::ui {
namespace {

constexpr Ticks kOpening = 150;
constexpr Ticks kTallyTicks = 8 * kTicksPerSecond;
constexpr float kFade = 40;

Ticks reading_time(const std::string& verse) { return 170 + 3 * static_cast<Ticks>(verse.size()); }

std::vector<std::string> sentences_of(const std::string& text) {
  std::vector<std::string> sentences;
  bool has_ended = true;
  std::istringstream words{text};
  for (std::string word; words >> word;) {
    if (has_ended) sentences.emplace_back();
    sentences.back() += has_ended ? word : ' ' + word;
    has_ended = word.ends_with('.') || word.ends_with('?') || word.ends_with('!');
  }
  return sentences;
}

void draw_verses(Canvas& canvas, const Finale& finale) {
  const float room = std::min(820.F, canvas.width() - 120);
  Ticks begins = kOpening;
  for (const std::string& verse : finale.verses) {
    const float age = static_cast<float>(finale.age) - static_cast<float>(begins);
    const float strength = swell(age, static_cast<float>(reading_time(verse)), kFade);
    begins += reading_time(verse);
    if (strength == 0) continue;
    const TextStyle style{30, kCream.faded(strength), Align::Centre};
    const float height = paragraph_height(canvas, verse, room, style);
    const float middle = std::max(0.3F * canvas.height(), 80 + height / 2);
    canvas.haze({0, middle - height - 60, canvas.width(), 2 * height + 120},
                kNight.faded(0.7F * strength));
    draw_paragraph(canvas, {canvas.width() / 2, middle - height / 2}, verse, room, style);
  }
}

void draw_row(Canvas& canvas, const TallyRow& row, float y, Colour colour) {
  constexpr float kSize = 22;
  const float middle = canvas.width() / 2;
  canvas.text({middle - 290, y}, fitted(canvas, row.title, kSize, 320), {kSize, colour});
  canvas.text({middle + 130, y}, row.time > 0 ? clock_text(row.time) : "–",
              {kSize, colour, Align::Right});
  if (row.keepsakes.total == 0) return;
  draw_keepsake(canvas, {middle + 180, y}, 20, row.keepsakes.found > 0, colour.alpha);
  canvas.text({middle + 200, y}, count_text(row.keepsakes), {kSize, colour});
}

void draw_tally(Canvas& canvas, const Finale& finale, const World& world, const State& state) {
  const float age = static_cast<float>(finale.age) - static_cast<float>(finale.tally_at);
  const float strength = swell(age, kTallyTicks, kFade);
  if (strength == 0) return;
  std::vector<TallyRow> rows = tally_of(world, state);
  const TallyRow total = total_of(world, state);
  if (total.time > 0 || total.keepsakes.total > 0) rows.push_back(total);
  const auto count = static_cast<float>(rows.size());
  const float top = 0.2F * canvas.height();
  const float pitch = std::min(40.F, (0.66F * canvas.height() - 80) / std::max(count, 1.F));
  const float middle = canvas.width() / 2;
  canvas.haze({middle - 720, top - 190, 1440, 440 + pitch * count}, kNight.faded(0.86F * strength));
  canvas.text({middle, top}, "The end", {50, kCream.faded(strength), Align::Centre});
  draw_flourish(canvas, {middle, top + 46}, 300 * strength, strength);
  float place = 0;
  for (const TallyRow& row : rows) {
    const float shown =
        std::min(strength, swell(age - 30 - 90 * place / count, kTallyTicks, kFade));
    draw_row(canvas, row, top + 90 + pitch * place++,
             (row.district == kNoEntity ? kLamp : kCream).faded(shown));
  }
}

}  // namespace

float Finale::strength() const {
  return swell(static_cast<float>(age), static_cast<float>(length + kOpening), kOpening);
}

std::optional<Finale> finale_of(const World& world, const State& state) {
  const auto ending = ending_of(world, state);
  if (!ending) return std::nullopt;
  Finale finale{.age = state.tick - ending->since, .tally_at = kOpening};
  finale.verses = sentences_of(printable(ending->object->text(Property::Wording)));
  for (const std::string& verse : finale.verses) finale.tally_at += reading_time(verse);
  finale.length = finale.tally_at + kTallyTicks;
  if (finale.age >= finale.length + kOpening) return std::nullopt;
  return finale;
}

void draw_finale(Canvas& canvas, const Finale& finale, const World& world, const State& state) {
  const float bar = 0.085F * canvas.height() * finale.strength();
  const BoxStyle black{Colour{0x05071A}};
  canvas.box({-1, -1, canvas.width() + 2, bar + 1}, black);
  canvas.box({-1, canvas.height() - bar, canvas.width() + 2, bar + 1}, black);
  draw_verses(canvas, finale);
  draw_tally(canvas, finale, world, state);
}

}  // namespace handfast::ui
