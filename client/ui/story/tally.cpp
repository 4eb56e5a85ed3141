#include "client/ui/story/tally.hpp"

#include <algorithm>

#include "common/net/text.hpp"

namespace handfast::ui {
namespace {

std::string two_digits(Ticks number) { return (number < 10 ? "0" : "") + std::to_string(number); }

}  // namespace

std::vector<TallyRow> tally_of(const World& world, const State& state) {
  std::vector<TallyRow> rows;
  for (const EntityId id : world.districts()) {
    const Ticks time = district_time(state, id).ticks;
    rows.push_back({id, title_of_district(world.object(id)), time,
                    count_keepsakes(world, state, id), time > 0 || id == state.story.district});
  }
  return rows;
}

TallyRow total_of(const World& world, const State& state) {
  return {kNoEntity, "In all", total_time(world, state), count_keepsakes(world, state)};
}

std::string clock_text(Ticks time) {
  const Ticks seconds = time / kTicksPerSecond;
  const Ticks minutes = seconds / 60;
  const std::string head = minutes < 60
                               ? std::to_string(minutes)
                               : std::to_string(minutes / 60) + ":" + two_digits(minutes % 60);
  return head + ":" + two_digits(seconds % 60);
}

std::string race_clock_text(Ticks time) {
  return clock_text(time) + "." + two_digits(time % kTicksPerSecond * 100 / kTicksPerSecond);
}

std::string count_text(KeepsakeCount count) {
  return std::to_string(count.found) + " of " + std::to_string(count.total);
}

std::string title_of_district(const Object& district) {
  return printable(district.text(Property::Title));
}

void draw_keepsake(Canvas& canvas, Point centre, float size, bool is_found, float strength) {
  const Colour paper = kPaper.faded(strength * (is_found ? 1 : 0.6F));
  const float radius = 0.4F * size;
  for (const float side : {-1.F, 1.F}) {
    const float y = centre.y + side * radius;
    canvas.line({centre.x - 0.12F * size, y}, {centre.x + 0.12F * size, y}, 0.15F * size, paper);
  }
  canvas.disc(centre, radius, {is_found ? paper : kInk.faded(strength), paper, 0.08F * size});
  if (is_found) canvas.disc(centre, 0.55F * radius, {kCream.faded(strength)});
}

void draw_flourish(Canvas& canvas, Point middle, float width, float strength) {
  const Colour colour = kLamp.faded(0.9F * strength);
  for (const float side : {-1.F, 1.F}) {
    canvas.line({middle.x + side * 12, middle.y}, {middle.x + side * (12 + width / 2), middle.y},
                1.2F, colour);
  }
  canvas.disc(middle, 3.5F, {colour});
}

float swell(float age, float length, float fade) {
  const float share = std::clamp(std::min(age, length - age) / fade, 0.F, 1.F);
  return share * share * (3 - 2 * share);
}

}  // namespace handfast::ui
