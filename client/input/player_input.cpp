#include "client/input/player_input.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "client/input/axis.hpp"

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

constexpr auto kCommands = std::to_array<std::pair<Control, Command>>({
    {Control::CyclePotion, Command::CyclePotion},
    {Control::Mark, Command::Mark},
    {Control::CountDown, Command::CountDown},
    {Control::Respawn, Command::Respawn},
    {Control::ReturnToPartner, Command::ReturnToPartner},
    {Control::RestartSection, Command::RestartSection},
    {Control::TradeRoles, Command::TradeRoles},
});

// These are read from what is held, so the shortest tap must hold them for a tick.
constexpr Buttons kStances = bit(Button::Hand) | bit(Button::Use) | bit(Button::Tool);

}  // namespace

void PlayerInput::prefer(const Preferences& preferences) {
  preferences_ = preferences;
  if (!preferences.toggled_grip) grip_is_latched_ = false;
}

bool PlayerInput::press(Source source, Control control) {
  const auto is_same = [&](const Hold& hold) {
    return hold.source == source && hold.control == control;
  };
  if (std::ranges::any_of(holds_, is_same)) return false;
  holds_.push_back({source, control});
  tap(control);
  if (control == Control::Tool || control == Control::Mark) {
    aims_by_mouse_ = source.actuator.kind == Actuator::Kind::MouseButton;
  }
  return true;
}

void PlayerInput::release(Source source) {
  std::erase_if(holds_, [&](const Hold& hold) { return hold.source == source; });
}

void PlayerInput::release_all(Device device) {
  std::erase_if(holds_, [&](const Hold& hold) { return hold.source.device == device; });
  if (tilted_by_ == device) tilt_ = {};
  if (reached_by_ == device) reach_ = {};
}

void PlayerInput::tilt(Device device, Stick stick) {
  tilt_ = stick;
  tilted_by_ = device;
}

void PlayerInput::reach(Device device, Aim aim) {
  reach_ = aim;
  reached_by_ = device;
}

void PlayerInput::point(float x_tiles, float y_tiles) {
  pointer_ = aim_at(x_tiles, y_tiles, pointer_);
}

void PlayerInput::forget_presses() {
  std::erase_if(holds_, [&](const Hold& hold) {
    const bool lasts = hold.control <= Control::Down || hold.control == Control::Hand;
    return !lasts && taps_.test(index_of(hold.control));
  });
  taps_.reset();
}

Intent PlayerInput::take_intent() {
  Intent intent{.assists = preferences_.assists};
  intent.stick.x = take_axis(Control::Left, Control::Right, tilt_.x);
  intent.stick.y = take_axis(Control::Up, Control::Down, tilt_.y);
  for (const auto& [control, button] : kButtons) {
    if (holds(control)) intent.held |= bit(button);
    if (take_tap(control)) intent.tapped |= bit(button);
  }
  intent.held |= intent.tapped & kStances;
  if (preferences_.toggled_grip) apply_toggled_grip(intent);
  intent.command = take_command();
  update_aim(intent);
  intent.aim = aim_;
  last_held_ = intent.held;
  return intent;
}

Intent PlayerInput::resting_intent() const {
  return {.held = resting_input({.held = last_held_}).held,
          .aim = aim_,
          .assists = preferences_.assists};
}

bool PlayerInput::take_tap(Control control) {
  const bool tapped = taps_.test(index_of(control));
  taps_.reset(index_of(control));
  return tapped;
}

bool PlayerInput::holds(Control control) const {
  return std::ranges::find(holds_, control, &Hold::control) != holds_.end();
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

// A tick takes one. Any other waits for the next.
Command PlayerInput::take_command() {
  for (const auto& [control, command] : kCommands) {
    if (take_tap(control)) return command;
  }
  return Command::None;
}

void PlayerInput::apply_toggled_grip(Intent& intent) {
  constexpr Buttons kHand = bit(Button::Hand);
  if ((intent.tapped & kHand) != 0) grip_is_latched_ = !grip_is_latched_;
  if (grip_is_latched_) {
    intent.held |= kHand;
  } else {
    intent.held &= ~kHand;
    intent.tapped &= ~kHand;
  }
}

// The aim changes only while it is wanted, since every change is sent. So a potion also flies to
// the last dot shown, though the stick springs back as the trigger comes up.
void PlayerInput::update_aim(const Intent& intent) {
  const bool begins = (intent.tapped & bit(Button::Tool)) != 0 || intent.command == Command::Mark;
  const bool goes_on = (intent.held & bit(Button::Tool)) != 0;
  const Aim wanted = aims_by_mouse_ ? pointer_ : reach_;
  if (begins || (goes_on && wanted != Aim{})) aim_ = wanted;
}

}  // namespace handfast::input
