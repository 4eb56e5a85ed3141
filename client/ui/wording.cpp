#include "client/ui/wording.hpp"

namespace handfast::ui {
namespace {

using input::Control;

// Partners are close for most of a game, so this only answers a hand that is held out.
Placing placing_of_take_hand(const State& state, Seat seat) {
  const bool is_asked =
      state.runners[other(seat)].hand.offered && !state.runners[seat].hand.offered;
  return is_asked ? Placing::OverHead : Placing::Nowhere;
}

}  // namespace

Wording wording_of(const World& world, const State& state, Seat seat, const Prompt& prompt,
                   bool toggled_grip) {
  const Body& body = state.runners[seat].body;
  const auto seen = world.seen_from(body.street, prompt.place);
  const Control towards = seen && seen->x < body.position.x ? Control::Left : Control::Right;
  switch (prompt.action) {
    case Action::TakeHand: return {Control::Hand, "Take hand", placing_of_take_hand(state, seat)};
    case Action::LowerHand: return {Control::Hand, "Lower a hand"};
    case Action::LetGo:
      return {Control::Hand, toggled_grip ? "Let go" : "Release to let go", Placing::Bottom};
    case Action::Throw: return {Control::Throw, "Throw", Placing::Bottom};
    case Action::Haul: return {Control::Up, "Haul up"};
    case Action::Carry: return {Control::Use, "Carry", Placing::Bottom};
    case Action::PutDown: return {Control::Use, "Put down", Placing::Bottom};
    case Action::Sling: return {Control::Use, "Sling"};
    case Action::Climb: return {Control::Up, "Climb"};
    case Action::Push: return {towards, "Push"};
    case Action::Pull: return {Control::Use, "Pull"};
    case Action::Turn: return {Control::Use, "Turn"};
    case Action::Revive: return {Control::Hand, "Help up"};
    case Action::TurnIn: return {Control::Hand, "Hand in hand to turn in"};
    case Action::PassGate: return {towards, "Both to the gate"};
  }
  return {.placing = Placing::Nowhere};
}

}  // namespace handfast::ui
