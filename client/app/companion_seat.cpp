#include "client/app/companion_seat.hpp"

namespace handfast::app {
namespace {

struct Wording {
  const char* task;
  const char* order;
  Order next;  // one key goes round them
};

Wording wording_of(Order order) {
  switch (order) {
    case Order::Follow: return {"following", "Follow", Order::Stay};
    case Order::Stay: return {"staying", "Stay", Order::HoldOn};
    case Order::HoldOn: return {"holding on", "Hold on", Order::Follow};
    case Order::Throw: break;
  }
  return {"hold Hand to be thrown", "Throw me", Order::Follow};
}

}  // namespace

void CompanionSeat::listen(input::PlayerInput& player) {
  if (player.take_tap(input::Control::AskToFollow)) ask(wording_of(companion_->order()).next);
  if (player.take_tap(input::Control::AskToThrow)) ask(Order::Throw);
}

Intent CompanionSeat::decide(const World& world, const State& shown, Seat seat) {
  Intent intent = companion_->decide(world, shown, seat);
  const Runner& player = shown.runners[other(seat)];
  intent.assists = player.input.assists;
  return intent;
}

ui::CompanionFacts CompanionSeat::facts() const {
  const Wording wording = wording_of(companion_->order());
  return {wording.task, wording_of(wording.next).order};
}

}  // namespace handfast::app
