#include "client/input/player_input.hpp"

#include <algorithm>
#include <utility>

namespace handfast::input {
namespace {

constexpr auto kButtons = std::to_array<std::pair<Control, Button>>({
    {Control::Jump, Button::Jump},
    {Control::Hand, Button::Hand},
    {Control::Throw, Button::Throw},
    {Control::Use, Button::Use},
    {Control::Tool, Button::Tool},
});
static_assert(kButtons.size() == kButtonCount);

}  // namespace

void PlayerInput::press(Source source, Control control) {
  if (std::ranges::find(holds_, source, &Hold::source) != holds_.end()) return;
  holds_.push_back({source, control});
  taps_.set(static_cast<std::size_t>(control));
}

void PlayerInput::release(Source source) {
  std::erase_if(holds_, [&](const Hold& hold) { return hold.source == source; });
}

void PlayerInput::tilt(Device device, Stick stick) {
  tilt_ = stick;
  tilted_by_ = device;
}

void PlayerInput::release_all(Device device) {
  std::erase_if(holds_, [&](const Hold& hold) { return hold.source.device == device; });
  if (tilted_by_ == device) tilt_ = {};
}

void PlayerInput::forget_presses() {
  std::erase_if(holds_, [&](const Hold& hold) {
    const bool acts_on_press = hold.control == Control::Jump || hold.control == Control::Throw ||
                               hold.control == Control::Use;
    return acts_on_press && taps_.test(static_cast<std::size_t>(hold.control));
  });
  taps_.reset();
}

Intent PlayerInput::take_intent() {
  Intent intent;
  intent.stick.x = take_axis(Control::Left, Control::Right, tilt_.x);
  intent.stick.y = take_axis(Control::Up, Control::Down, tilt_.y);
  for (const auto& [control, button] : kButtons) {
    if (holds(control)) intent.held |= bit(button);
    if (take_tap(control)) intent.tapped |= bit(button);
  }
  // A stance is read from what is held, so the shortest tap must hold it for a tick.
  intent.held |= intent.tapped & (bit(Button::Hand) | bit(Button::Use));
  if (take_tap(Control::Respawn)) intent.command = Command::Respawn;
  return intent;
}

bool PlayerInput::take_swap() { return take_tap(Control::Swap); }

bool PlayerInput::holds(Control control) const {
  return std::ranges::find(holds_, control, &Hold::control) != holds_.end();
}

bool PlayerInput::take_tap(Control control) {
  const auto index = static_cast<std::size_t>(control);
  const bool tapped = taps_.test(index);
  taps_.reset(index);
  return tapped;
}

std::int8_t PlayerInput::take_axis(Control less, Control more, std::int8_t tilt) {
  int way = static_cast<int>(take_tap(more)) - static_cast<int>(take_tap(less));
  // Of two opposite keys the later wins, so that a quick turn has no standstill in it.
  for (const Hold& hold : holds_) {
    if (hold.control == less) way = -1;
    if (hold.control == more) way = 1;
  }
  return way != 0 ? static_cast<std::int8_t>(way * Stick::kFull) : tilt;
}

}  // namespace handfast::input
