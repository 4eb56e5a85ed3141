#include "client/watch/remote.hpp"

#include <cstdlib>
#include <utility>

namespace handfast {
namespace {

constexpr Micros kPausedRepeat = 40'000;
constexpr Micros kPlayingRepeat = 150'000;

// A stick counts only when it is nearly all the way over, so that a seek does not change the speed.
int way_of(std::int8_t axis) {
  if (std::abs(axis) < Stick::kFull - 1) return 0;
  return axis < 0 ? -1 : 1;
}

}  // namespace

void Remote::apply(const Intent& intent, Micros now, ReplaySession& session) {
  if ((intent.tapped & bit(Button::Jump)) != 0) session.set_paused(!session.is_paused());
  if ((intent.tapped & bit(Button::Throw)) != 0) choose_next();
  if (intent.command == Command::Respawn) session.seek(0);

  const int down = way_of(intent.stick.y);
  if (std::exchange(down_, down) != down) session.shift_speed(-down);
  scrub(way_of(intent.stick.x), (intent.held & bit(Button::Hand)) != 0, now, session);
}

bool Remote::follows(const State& state, Seat seat) const {
  if (chosen_) return state.runners[seat].role == *chosen_;
  return state.runners[seat].presence == Presence::Here ||
         state.runners[other(seat)].presence != Presence::Here;
}

void Remote::scrub(int way, bool far, Micros now, ReplaySession& session) {
  const bool is_new = std::exchange(across_, way) != way;
  if (way == 0 || (!is_new && now < repeats_at_)) return;
  const Micros repeat = session.is_paused() && !far ? kPausedRepeat : kPlayingRepeat;
  repeats_at_ = now + (is_new ? kRepeatsAfter : repeat);
  session.seek(session.position() + way * stride(session.is_paused(), far));
}

void Remote::choose_next() {
  if (!chosen_) {
    chosen_ = Role::Alchemist;
  } else if (*chosen_ == Role::Alchemist) {
    chosen_ = Role::Striker;
  } else {
    chosen_.reset();
  }
}

}  // namespace handfast
