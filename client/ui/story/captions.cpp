#include "client/ui/story/captions.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "client/ui/story/caption_layout.hpp"
#include "client/ui/widgets.hpp"
#include "common/net/text.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::ui {
namespace {

constexpr Ticks kTitleTicks = 5 * kTicksPerSecond;
constexpr Ticks kCountTicks = 4 * kTicksPerSecond;

float strength_at(Tick now, Tick since, Ticks length, float fade) {
  return swell(static_cast<float>(now - since + 1), static_cast<float>(length + 1), fade);
}

std::string numeral(std::size_t number) {
  constexpr std::array kUnits{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
  return number < 40 ? std::string(number / 10, 'X') + kUnits[number % 10] : std::to_string(number);
}

std::optional<Caption> line_caption(const World& world, const State& state) {
  const auto line = line_of(world, state);
  if (!line) return std::nullopt;
  return Caption{printable(line->object->text(Property::Wording)),
                 printable(line->object->text(Property::Speaker)),
                 strength_at(state.tick, line->since, line_ticks(*line->object), 18)};
}

std::optional<Caption> district_caption(const World& world, const State& state) {
  const Story& story = state.story;
  const auto order = world.districts();
  const auto place = std::ranges::find(order, story.district);
  if (place == order.end() || !within(kTitleTicks, story.entered_at, state.tick))
    return std::nullopt;
  return Caption{
      title_of_district(world.object(story.district)),
      order.size() > 1 ? numeral(static_cast<std::size_t>(place - order.begin()) + 1) : "",
      strength_at(state.tick, story.entered_at, kTitleTicks, 50)};
}

std::optional<Caption> keepsake_caption(const World& world, const State& state) {
  Tick found_at = kNever;
  for (const EntityId id : world.keepsakes()) {
    const Device device = state.devices.get(id);
    if (device.on && device.since > kLongAgo) found_at = std::max(found_at, device.since);
  }
  if (!within(kCountTicks, found_at, state.tick)) return std::nullopt;
  return Caption{count_text(count_keepsakes(world, state)), "Lanterns found",
                 strength_at(state.tick, found_at, kCountTicks, 14)};
}

constexpr float kLineSize = 25;
constexpr float kAboveLine = 16;  // of its haze, where that is still dark

float line_room(const Canvas& canvas) { return std::min(760.F, canvas.width() - 120); }

float heading_height(const Caption& line) { return line.heading.empty() ? 0 : 24; }

float height_of(Canvas& canvas, const Caption& line) {
  return kAboveLine + heading_height(line) +
         paragraph_height(canvas, line.text, line_room(canvas), {kLineSize});
}

void draw_line(Canvas& canvas, const Caption& line, float bottom, std::span<const Point> runners) {
  const TextStyle style{kLineSize, kCream.faded(line.strength), Align::Centre};
  const float room = line_room(canvas);
  const float middle = canvas.width() / 2;
  float width = 0;
  for (const std::string& row : wrap(canvas, line.text, style.size, room)) {
    width = std::max(width, canvas.width_of(row, style.size));
  }
  const float height = height_of(canvas, line) - kAboveLine;
  const float top = bottom - height;
  const float clearance = clearance_of({middle - width / 2, top, width, height}, runners);
  canvas.haze({middle - 0.75F * width - 90, top - 0.2F * height - 14, 1.5F * width + 180,
               1.4F * height + 36},
              kNight.faded((0.3F + 0.5F * clearance) * line.strength));
  canvas.text({middle, top + 10}, fitted(canvas, line.heading, 16, room),
              {16, kLamp.faded(line.strength), Align::Centre});
  draw_paragraph(canvas, {middle, top + heading_height(line)}, line.text, room, style);
}

void draw_district(Canvas& canvas, const Caption& district, float top,
                   std::span<const Point> runners) {
  constexpr float kSize = 54;
  const std::string title = fitted(canvas, district.text, kSize, canvas.width() - 80);
  const float width = canvas.width_of(title, kSize);
  const Point middle{canvas.width() / 2, top + 64};
  const float clearance =
      clearance_of({middle.x - 0.6F * width - 40, middle.y - 70, 1.2F * width + 80, 140}, runners);
  const float strength = district.strength * (0.3F + 0.7F * clearance);
  canvas.haze({middle.x - 0.8F * width - 120, middle.y - 125, 1.6F * width + 240, 250},
              kNight.faded(0.6F * district.strength * clearance));
  canvas.text({middle.x, middle.y - 50}, district.heading,
              {22, kLamp.faded(strength), Align::Centre});
  canvas.text(middle, title, {kSize, kCream.faded(strength), Align::Centre});
  draw_flourish(canvas, {middle.x, middle.y + 48}, 0.7F * width * district.strength, strength);
}

void draw_count(Canvas& canvas, const Caption& count) {
  constexpr Point kSize{186, 54};
  const Rect plate{canvas.width() - 16 - kSize.x + 30 * (1 - count.strength), 80, kSize.x, kSize.y};
  canvas.box(plate, {kInk.faded(0.84F * count.strength), kPaper.faded(0.6F * count.strength), 1.2F,
                     kSize.y / 2});
  draw_keepsake(canvas, {plate.x + 29, plate.middle().y}, 28, true, count.strength);
  canvas.text({plate.x + 54, plate.y + 16}, count.heading, {13, kMist.faded(count.strength)});
  canvas.text({plate.x + 54, plate.y + 36}, count.text, {20, kCream.faded(count.strength)});
}

}  // namespace

Captions captions_of(const World& world, const State& state, const HudFacts& facts) {
  return {line_caption(world, state), district_caption(world, state),
          keepsake_caption(world, state), advice_for(world, state, facts)};
}

void draw_captions(Canvas& canvas, const Captions& captions, Tick now, float top,
                   std::span<const Point> runners) {
  std::vector<float> heights;
  for (const Advice& advice : captions.advice) heights.push_back(height_of(canvas, advice));
  if (captions.line) heights.push_back(height_of(canvas, *captions.line));
  const std::vector<float> bottoms = stack_captions(heights, canvas.height(), top);

  if (captions.district) {
    draw_district(canvas, *captions.district, std::max(top, 0.24F * canvas.height()), runners);
  }
  if (captions.keepsake) draw_count(canvas, *captions.keepsake);
  for (std::size_t i = 0; i < captions.advice.size(); ++i) {
    const Advice& advice = captions.advice[i];
    draw_advice(canvas, advice, bottoms[i],
                std::min(1.F, static_cast<float>(now - advice.since + 1) / 14));
  }
  if (captions.line) draw_line(canvas, *captions.line, bottoms.back(), runners);
}

}  // namespace handfast::ui
