#include "common/sim/systems/journey.hpp"

#include <algorithm>

#include "common/sim/story.hpp"

namespace handfast {
namespace {

void stop_clock(State& state) {
  Story& story = state.story;
  if (story.timed_since == kNever) return;
  const DistrictTime time = district_time(state, story.district);
  state.times[story.district] = time;
  story.timed_since = kNever;
}

void mark_done(State& state) {
  const EntityId district = state.story.district;
  if (district != kNoEntity && !state.times.get(district).is_done)
    state.times[district].is_done = true;
}

void enter(const TickContext& tick, EntityId district) {
  State& state = tick.state;
  Story& story = state.story;
  stop_clock(state);
  const auto order = tick.world.districts();
  if (std::ranges::find(order, district) > std::ranges::find(order, story.district))
    mark_done(state);
  story.district = district;
  story.entered_at = tick.now;
  tick.emit(district, story.events, EventKind::EnteredDistrict,
            tick.world.object(state.progress.checkpoint).place());
}

void keep_time(const TickContext& tick) {
  State& state = tick.state;
  Story& story = state.story;
  if (story.ended_at == tick.now) mark_done(state);
  const auto plays = [](const Runner& runner) { return runner.presence == Presence::Here; };
  if (story.district == kNoEntity || story.finished || std::ranges::none_of(state.runners, plays)) {
    stop_clock(state);
  } else if (story.timed_since == kNever) {
    story.timed_since = tick.now;
  }
}

}  // namespace

void record_journey(const TickContext& tick) {
  State& state = tick.state;
  for (const Runner& runner : state.runners) {
    const StreetId street = runner.body.street;
    if (!has_walked(state, street)) state.walked[kFirstStreetEntity + street].walked = true;
  }
  // A checkpoint that is in no titled district leaves the pair in the one that they were in.
  const EntityId district = tick.world.object(state.progress.checkpoint).district;
  if (district != kNoEntity && district != state.story.district) enter(tick, district);
  keep_time(tick);
}

}  // namespace handfast
