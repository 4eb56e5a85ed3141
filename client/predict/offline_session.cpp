#include "client/predict/offline_session.hpp"

#include <algorithm>
#include <utility>

#include "common/level/tunes.hpp"
#include "common/net/pace.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"
#include "common/saves/saved_game.hpp"
#include "common/sim/step.hpp"

namespace handfast {
namespace {

std::int64_t length_of_tick(const TickInputs& inputs) {
  return tick_quarters(inputs) * kMicrosPerSecond / kQuartersPerBeat;
}

}  // namespace

Result<std::unique_ptr<OfflineSession>> OfflineSession::open(std::shared_ptr<const World> world,
                                                             OfflineOptions options) {
  const auto room = normal_room_name(options.room);
  if (!room) return fail(room.error());
  const Object* start = find_checkpoint(*world, options.checkpoint);
  if (start == nullptr && !options.checkpoint.empty()) {
    return fail("the world has no checkpoint named '" + printable(options.checkpoint) + "'");
  }
  auto game =
      std::make_unique<SavedGame>(options.saves, GameKey{world->name(), *room},
                                  options.saves ? options.saves->reporter() : SaveStore::Report{});
  if (const auto ready = game->wait(); !ready) return fail(ready.error());

  State state = game->begin(*world, start != nullptr ? start->id : kNoEntity);
  if (options.first_state) state = std::move(*options.first_state);
  std::unique_ptr<OfflineSession> session{
      new OfflineSession{std::move(world), std::move(state), options.observer}};
  session->game_ = std::move(game);
  return session;
}

OfflineSession::OfflineSession(const std::shared_ptr<const World>& world, EntityId checkpoint,
                               SessionObserver* observer)
    : OfflineSession{world, initial_state(*world, checkpoint), observer} {}

OfflineSession::OfflineSession(std::shared_ptr<const World> world, State first_state,
                               SessionObserver* observer)
    : world_{std::move(world)},
      observer_{observer},
      current_{std::move(first_state)},
      previous_{current_} {
  for (Seat seat = 0; seat < kSeats; ++seat) inputs_.seats[seat] = current_.runners[seat].input;
  if (observer_ == nullptr) return;
  observer_->on_joined(write_pack(*world_, os::read_file), *world_, 0);
  observer_->on_confirmed(current_, {}, {});
}

OfflineSession::~OfflineSession() {
  if (game_) game_->save(*world_, current_);
}

void OfflineSession::advance(Micros now, const IntentSource& intents) {
  const Micros stride = std::clamp<Micros>(now - advanced_at_.value_or(now), 0, kLongestStride);
  advanced_at_ = now;
  events_.clear();
  for (lead_ -= stride * kTicksPerSecond; lead_ < 0; lead_ += length_of_tick(inputs_))
    run_tick(intents);
  if (!game_) return;
  // A window pauses the game by stopping its clock, and what came just before must still be saved.
  if (stride == 0) game_->note_at_once(*world_, current_);
  game_->note(*world_, current_, now);
}

std::string OfflineSession::save_trouble() const { return game_ ? game_->trouble() : ""; }

float OfflineSession::between() const {
  return 1 - static_cast<float>(lead_) / static_cast<float>(length_of_tick(inputs_));
}

void OfflineSession::run_tick(const IntentSource& intents) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    inputs_.seats[seat] = next_input(inputs_.seats[seat], intents(seat, current_));
  }
  previous_ = current_;
  const std::size_t earlier = events_.size();
  step(*world_, current_, inputs_, events_);
  const auto caused = std::span{events_}.subspan(earlier);
  recent_.replace(previous_.tick, current_.tick, caused);
  if (observer_ != nullptr) observer_->on_confirmed(current_, {&inputs_, 1}, caused);
}

}  // namespace handfast
