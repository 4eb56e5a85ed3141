#include "common/sim/story.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "common/base/utf8.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

Ticks capped(std::uint64_t ticks) {
  return static_cast<Ticks>(std::min<std::uint64_t>(ticks, kAnyTick.most));
}

bool is_meant_for(const World& world, const Object& hint, const Runner& runner) {
  const auto audience = hint.choice<Audience>(Property::Audience);
  const Audience own = runner.role == Role::Alchemist ? Audience::Alchemist : Audience::Striker;
  if (audience != Audience::Both && audience != own) return false;
  // The way out may be for the partner to take, but a lesson is for whoever has come to it.
  return hint.ticks(Property::Seconds) > 0 || is_within_area(world, runner, hint.street, hint.area);
}

}  // namespace

Ticks line_ticks(const Object& line) {
  if (const Ticks given = line.ticks(Property::Seconds); given > 0) return given;
  const auto begins_a_letter = [](char byte) { return !continues_letter(byte); };
  const auto letters = std::ranges::count_if(line.text(Property::Wording), begins_a_letter);
  return tuning::kLeastLineTicks + static_cast<Ticks>(letters) * tuning::kTicksPerLetter;
}

std::optional<Showing> line_of(const World& world, const State& state) {
  std::optional<Showing> showing;
  for_each_awake(world, state, ObjectClass::Line, [&](const Object& line) {
    const Device device = state.devices.get(line.id);
    if (!device.on && within(line_ticks(line), device.run, state.tick))
      showing = {&line, device.run};
  });
  return showing;
}

std::optional<Showing> hint_for(const World& world, const State& state, const Runner& runner) {
  std::optional<Showing> latest;
  for_each_awake(world, state, ObjectClass::Hint, [&](const Object& hint) {
    const Device device = state.devices.get(hint.id);
    if (!device.on || !is_meant_for(world, hint, runner)) return;
    if (!latest || device.since > latest->since) latest = {&hint, device.since};
  });
  return latest;
}

std::optional<Showing> ending_of(const World& world, const State& state) {
  if (state.story.ending == kNoEntity) return std::nullopt;
  return Showing{&world.object(state.story.ending), state.story.ended_at};
}

DistrictTime district_time(const State& state, EntityId district) {
  DistrictTime time = state.times.get(district);
  const Story& story = state.story;
  if (district == story.district && story.timed_since != kNever && state.tick > story.timed_since) {
    time.ticks = capped(std::uint64_t{time.ticks} + (state.tick - story.timed_since));
  }
  return time;
}

Ticks total_time(const World& world, const State& state) {
  std::uint64_t total = 0;
  for (const EntityId district : world.districts()) total += district_time(state, district).ticks;
  return capped(total);
}

KeepsakeCount count_keepsakes(const World& world, const State& state, EntityId district) {
  KeepsakeCount count;
  for (const EntityId id : world.keepsakes()) {
    if (district != kNoEntity && world.object(id).district != district) continue;
    ++count.total;
    if (state.devices.get(id).on) ++count.found;
  }
  return count;
}

Box keepsake_box(const Object& keepsake) {
  return box_on(keepsake.area.foot(), tuning::kKeepsakeSize);
}

bool has_walked(const State& state, StreetId street) {
  return state.walked.get(kFirstStreetEntity + street).walked;
}

bool is_within_area(const World& world, const Runner& runner, StreetId street, Box area) {
  if (runner.motion == Motion::Fallen) return false;
  const auto feet = world.seen_from(street, runner.body.place());
  return feet && overlaps(box_on(*feet, tuning::kRunnerSize), area);
}

}  // namespace handfast
