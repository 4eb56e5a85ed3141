#include "tests/lab/soak/inspector.hpp"

#include "common/sim/queries.hpp"

namespace handfast {
namespace {

// It lists the whole state twice, which would double the cost of every tick.
constexpr Ticks kRewindInterval = 61;

}  // namespace

Inspector::Inspector(std::shared_ptr<const World> world, Tally& tally)
    : tally_{tally}, ticks_{tally.counts["ticks"]}, world_{std::move(world)} {}

void Inspector::on_opened(std::string_view /*room*/, const State& state) {
  ++tally_.counts["rooms_opened"];
  before_ = state;
}

void Inspector::on_tick(std::string_view /*room*/, const TickInputs& inputs, const State& state,
                        std::span<const Event> events) {
  ++ticks_;
  const Events caused{events.begin(), events.end()};
  const RecordedTick tick{*world_, before_, inputs, state, caused};
  judge(check_nobody_inside_a_solid(tick));
  judge(check_each_object_once(tick));
  count_wraps(state);
  if (state.tick % kRewindInterval == 0) {
    judge(check_rewind(tick));
    for (const Runner& runner : state.runners) {
      streets_.insert(world_->street(runner.body.street).name);
    }
    for (const auto& row : state.parked) moved_.insert(world_->object(row.id).name);
    for (const auto& row : state.sleeping_enemies) moved_.insert(world_->object(row.id).name);
    tally_.counts["streets"] = streets_.size();
    tally_.counts["globals_left_asleep"] = moved_.size();
  }
  before_ = state;
}

void Inspector::on_new_epoch(std::string_view /*room*/, Epoch epoch, const State& state) {
  if (epoch == 0) ++tally_.counts["wraps_of_epoch"];
  if (coming_) {
    follow_globals_into(*coming_, state);
    world_ = std::exchange(coming_, nullptr);
  }
  before_ = state;
}

void Inspector::judge(const Violation& violation) {
  if (!violation) return;
  if (!within(kTicksPerSecond, faulted_at_, before_.tick)) tally_.add_fault(*violation);
  faulted_at_ = before_.tick;
}

void Inspector::count_wraps(const State& state) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Input& was = before_.runners[seat].input;
    const Input& is = state.runners[seat].input;
    for (std::size_t button = 0; button < kButtonCount; ++button) {
      if (is.presses[button] < was.presses[button]) ++tally_.counts["wraps_of_presses"];
    }
    if (is.commands < was.commands) ++tally_.counts["wraps_of_commands"];
    if (state.spawned.counts.sent[seat] < before_.spawned.counts.sent[seat]) {
      ++tally_.counts["wraps_of_spawned_ids"];
    }
  }
}

// What is global in both worlds is found in the same street, under its new id.
void Inspector::follow_globals_into(const World& world, const State& state) {
  const auto follow = [&](const auto& rows) {
    for (const auto& [id, thing] : rows) {
      const Object& was = world_->object(id);
      const Object& is = *world.find_object(was.name);
      const bool is_beaten = was.kind == ObjectClass::Enemy && before_.devices.get(id).on;
      if (!was.flag(Property::Global) || !is.flag(Property::Global) || is_beaten) continue;
      ++tally_.counts["globals_followed_through_reloads"];
      if (locate(world, state, is).street == thing.body.street) continue;
      tally_.add_fault("tick " + std::to_string(state.tick) + ": a reload has moved " + was.name);
    }
  };
  follow(before_.crates);
  follow(before_.parked);
  follow(before_.enemies);
  follow(before_.sleeping_enemies);
}

}  // namespace handfast
