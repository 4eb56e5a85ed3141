#include "server/room.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "common/net/pace.hpp"
#include "common/sim/step.hpp"

namespace handfast {

Room::Room(std::string name, std::shared_ptr<const World> world, State first_state,
           const RoomOptions& options)
    : tick_{first_state.tick},
      snapshot_at_{tick_},
      options_{options},
      world_{std::move(world)},
      state_{std::move(first_state)},
      name_{std::move(name)} {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    seats_[seat].timeline = InputTimeline{state_.runners[seat].input};
  }
  if (options_.observer != nullptr) options_.observer->on_opened(name_, state_);
}

Room::~Room() {
  if (options_.observer != nullptr) options_.observer->on_closed(name_);
}

const State& Room::state() const {
  catch_up();
  return state_;
}

std::optional<PeerId> Room::peer_in(Seat seat) const {
  const auto& viewer = seats_[seat].viewer;
  return viewer ? std::optional{viewer->peer} : std::nullopt;
}

bool Room::has_players() const {
  return std::ranges::any_of(seats_, [](const Slot& slot) { return slot.viewer.has_value(); });
}

void Room::attach(Seat seat, PeerId peer, std::string player) {
  hold(seat);
  seats_[seat].viewer = Viewer{.peer = peer};
  info_.seats[seat] = {std::move(player), true};
}

void Room::hold(Seat seat) {
  catch_up();  // there may be no more snapshots
  seats_[seat].is_taken = true;
  seats_[seat].viewer.reset();
  seats_[seat].timeline.rest(tick_);
  info_.seats[seat].is_connected = false;
  is_info_new_ = true;
}

void Room::vacate(Seat seat) {
  catch_up();
  seats_[seat].is_taken = false;
  seats_[seat].viewer.reset();
  seats_[seat].timeline.release(tick_);
  info_.seats[seat] = {};
  is_info_new_ = true;
}

void Room::set_save_trouble(std::string trouble) {
  if (trouble == info_.save_trouble) return;
  info_.save_trouble = std::move(trouble);
  is_info_new_ = true;
}

void Room::reload(std::shared_ptr<const World> world, State state) {
  world_ = std::move(world);
  state_ = std::move(state);
  tick_ = state_.tick;
  ++epoch_;
  is_info_new_ = true;
  for (Slot& slot : seats_) {
    slot.timeline.restart(tick_);
    if (slot.viewer) slot.viewer = Viewer{.peer = slot.viewer->peer};
  }
  if (options_.observer != nullptr) options_.observer->on_new_epoch(name_, epoch_, state_);
}

void Room::restart(State state) {
  snapshot_at_ = state.tick;
  applied_ = {};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    seats_[seat].timeline = InputTimeline{state.runners[seat].input};
  }
  reload(world_, std::move(state));
}

void Room::receive(Seat seat, const InputMessage& message, Micros now) {
  Slot& slot = seats_[seat];
  if (!slot.viewer || !is_current(message, slot)) return;
  has_news_ = true;
  slot.viewer->echo = Echo{message.stamp, now};
  slot.viewer->feed.acknowledge(message.snapshot);
  slot.timeline.receive(message.changes, message.through, tick_);
}

void Room::receive_for_partner(Seat seat, const InputMessage& message) {
  Slot& slot = seats_[other(seat)];
  if (slot.viewer || !is_current(message, slot)) return;
  has_news_ = true;
  slot.timeline.receive(message.changes, message.through, tick_);
}

// A slowed tick runs on the first beat after it is due. Clients are told when it was due, so their
// clocks see an even pace.
void Room::beat(Micros due_at) {
  constexpr Micros kQuarter = kMicrosPerSecond / kTicksPerSecond / kQuartersPerBeat;
  if (quarters_to_wait_ <= 0) {
    ticked_at_ = due_at + quarters_to_wait_ * kQuarter;
    quarters_to_wait_ += tick_quarters(settle_tick());
  }
  quarters_to_wait_ -= kQuartersPerBeat;
}

bool Room::is_current(const InputMessage& message, const Slot& slot) const {
  return message.epoch == epoch_ && message.through >= slot.timeline.heard_through() &&
         message.through <= tick_ + kMaxLead;
}

Presence Room::presence_in(const Slot& slot, Tick tick) const {
  const bool is_steered = slot.timeline.is_steered(tick);
  if (slot.viewer && is_steered) return Presence::Here;
  return slot.is_taken || is_steered ? Presence::Away : Presence::Empty;
}

const TickInputs& Room::settle_tick() {
  const Tick tick = ++tick_;
  TickInputs& inputs = applied_[tick % applied_.size()];
  for (Seat seat = 0; seat < kSeats; ++seat) {
    Slot& slot = seats_[seat];
    inputs.seats[seat] = slot.timeline.advance(tick);
    inputs.presence[seat] = presence_in(slot, tick);
  }
  has_news_ = true;
  if (options_.observer != nullptr || tick >= snapshot_at_ + kSnapshotInterval) catch_up();
  return inputs;
}

void Room::catch_up() const {
  while (state_.tick < tick_) {
    const TickInputs& inputs = applied_[(state_.tick + 1) % applied_.size()];
    events_.clear();
    step(*world_, state_, inputs, events_);
    if (options_.observer != nullptr) options_.observer->on_tick(name_, inputs, state_, events_);
  }
}

void Room::send_due(const SendMessage& send) {
  if (!has_news_ && !is_info_new_) return;
  const auto frame = tick_ >= snapshot_at_ + kSnapshotInterval ? take_keyframe() : nullptr;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    Slot& slot = seats_[seat];
    if (!slot.viewer) continue;
    if (is_info_new_) tell_info(*slot.viewer, send);
    if (!slot.viewer->echo) continue;
    if (options_.relays_inputs) relay(*slot.viewer, seats_[other(seat)].timeline, send);
    if (frame && !slot.viewer->feed.is_held()) send_snapshot(slot, frame, send);
  }
  has_news_ = is_info_new_ = false;
}

Ticks Room::beats_until_it_sends() const {
  const auto is_repeating = [](const Slot& slot) {
    return slot.viewer && slot.viewer->repeats_left > 0;
  };
  const Tick due = snapshot_at_ + kSnapshotInterval;
  return due <= tick_ || std::ranges::any_of(seats_, is_repeating) ? 1 : due - tick_;
}

void Room::prefetch() const {
  constexpr std::ptrdiff_t kCacheLineBytes = 64;
  const bool will_simulate = tick_ + 1 >= snapshot_at_ + kSnapshotInterval;
  const void* end = will_simulate ? static_cast<const void*>(&name_) : &world_;
  const auto* first = reinterpret_cast<const char*>(this);
  const std::ptrdiff_t size = static_cast<const char*>(end) - first;
  for (std::ptrdiff_t at = 0; at < size; at += kCacheLineBytes) __builtin_prefetch(first + at);
}

std::shared_ptr<const Keyframe> Room::take_keyframe() {
  // A late one does not delay the next. Otherwise one stall of the server would leave every room
  // sending on the same beat for good.
  snapshot_at_ = tick_ - (tick_ - snapshot_at_) % kSnapshotInterval;
  auto& frame = keyframes_[snapshot_at_ / kSnapshotInterval % keyframes_.size()];
  if (frame.use_count() != 1) frame = std::make_shared<Keyframe>();
  frame->tick = tick_;
  frame->facts = lister_.list(state());
  frame->hash = frame->facts.hash();
  return frame;
}

void Room::tell_info(Viewer& viewer, const SendMessage& send) const {
  if (viewer.told && *viewer.told == info_) return;
  viewer.told = std::make_unique<RoomInfo>(info_);
  send(viewer.peer, Channel::Control, encode_control(info_));
}

void Room::relay(Viewer& viewer, const InputTimeline& partner, const SendMessage& send) const {
  if (viewer.relayed_revision != partner.revision()) {
    viewer.repeats_left = kInputRepeats;
  } else if (viewer.repeats_left > 0 && viewer.relayed_at != tick_) {
    --viewer.repeats_left;
  } else {
    return;
  }
  viewer.relayed_revision = partner.revision();
  viewer.relayed_at = tick_;
  const RelayMessage message{epoch_, partner.revision(),
                             changes_after(partner.schedule(), viewer.feed.acknowledged())};
  send(viewer.peer, Channel::Inputs, encode_relay(message));
}

void Room::send_snapshot(Slot& slot, std::shared_ptr<const Keyframe> frame,
                         const SendMessage& send) {
  Viewer& viewer = *slot.viewer;
  Snapshot snapshot = viewer.feed.next(std::move(frame));
  snapshot.epoch = epoch_;
  snapshot.heard = slot.timeline.heard_through();
  snapshot.echo = viewer.echo->stamp;
  using Age = std::numeric_limits<std::int16_t>;
  snapshot.echo_age_ms = static_cast<std::int16_t>(
      std::clamp<Micros>((ticked_at_ - viewer.echo->arrived_at) / 1000, Age::min(), Age::max()));
  const Ticks span = snapshot.baseline == kNever
                         ? kSnapshotInterval
                         : std::min(snapshot.tick - snapshot.baseline, kMaxConfirmedTicks);
  snapshot.inputs.reserve(span);
  for (Tick tick = snapshot.tick - span + 1; tick <= snapshot.tick; ++tick) {
    snapshot.inputs.push_back(applied_[tick % applied_.size()]);
  }

  const Bytes message = encode_snapshot(snapshot);
  const bool is_big = message.size() > kMaxUnreliableBytes;
  if (is_big) viewer.feed.hold_until_acknowledged();
  send(viewer.peer, is_big ? Channel::BigSnapshots : Channel::Snapshots, message);
}

}  // namespace handfast
