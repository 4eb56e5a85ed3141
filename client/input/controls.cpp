#include "client/input/controls.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "client/input/axis.hpp"

namespace handfast::input {
namespace {

SDL_GameControllerType make_of(const Pad& pad) {
  return SDL_GameControllerGetType(pad.handle.get());
}

}  // namespace

void Controls::set_players(std::size_t count) {
  count_ = count;
  players_ = {};
  if (count > 1) players_[1].side = Scheme::RightKeys;
  prefer(preferences_);
  hand_out_pads();
}

void Controls::prefer(const Preferences& preferences) {
  preferences_ = preferences;
  for (Player& player : players_) player.input.prefer(preferences);
}

void Controls::exchange_pads() {
  for (const auto& entry : pads_.all()) release_all(entry.first);
  pads_.exchange_players();
  hand_out_pads();
}

std::optional<Signal> Controls::handle(const SDL_Event& event) {
  if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
    if (Pad* pad = pads_.find(event.caxis.which)) pad->axes[event.caxis.axis] = event.caxis.value;
  }
  std::optional<Signal> signal;
  for (const Stroke& stroke : strokes_of(event)) {
    signal = on_stroke(stroke);
    follow_sticks(stroke.device);
  }
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: return plug_in(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(event.cdevice.which);
    case SDL_WINDOWEVENT:
      // The keys will come up in another window.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all(kKeyboard);
      break;
    default: break;
  }
  return signal;
}

void Controls::forget_presses() {
  for (Player& player : players_) player.input.forget_presses();
}

void Controls::rumble(std::size_t index, const Rumble& rumble, float strength) {
  const Pad* pad = pads_.find(players_[index].device);
  if (pad == nullptr || rumble.milliseconds == 0 || strength <= 0) return;
  const auto speed = [strength](float share) {
    return static_cast<Uint16>(std::min(share * strength, 1.F) * SDL_MAX_UINT16);
  };
  SDL_GameControllerRumble(pad->handle.get(), speed(rumble.heavy), speed(rumble.light),
                           rumble.milliseconds);
}

Labels Controls::labels(std::size_t index) const {
  const Player& player = players_[index];
  if (const Pad* pad = pads_.find(player.device)) {
    return bindings_.labels(Scheme::Pad, make_of(*pad));
  }
  Labels labels = bindings_.labels(player.side);
  if (count_ == 1) {
    const Labels others =
        bindings_.labels(player.side == Scheme::LeftKeys ? Scheme::RightKeys : Scheme::LeftKeys);
    for (const ControlRow& row : kControls) {
      if (labels[row.control].empty()) labels[row.control] = others[row.control];
    }
  }
  if (labels[Control::Pause].empty()) {
    labels[Control::Pause] = bindings_.labels(Scheme::LeftKeys)[Control::Pause];
  }
  return labels;
}

std::optional<SDL_GameControllerType> Controls::pad_in_use() const {
  const Pad* pad = pads_.find(last_touched_);
  return pad != nullptr ? std::optional{make_of(*pad)} : std::nullopt;
}

SDL_GameControllerType Controls::pad_make() const {
  if (!has_pads()) return SDL_CONTROLLER_TYPE_UNKNOWN;
  return pad_in_use().value_or(make_of(pads_.all().begin()->second));
}

std::optional<Signal> Controls::on_stroke(const Stroke& stroke) {
  const Source source{stroke.device, stroke.actuator};
  Pad* pad = pads_.find(stroke.device);
  if (pad != nullptr) {
    std::erase(pad->held, stroke.actuator);
    if (stroke.down) pad->held.push_back(stroke.actuator);
  }
  if (!stroke.down) {
    for (Player& player : players_) player.input.release(source);
    return std::nullopt;
  }
  if (pad == nullptr && stroke.device != kKeyboard) return std::nullopt;
  last_touched_ = stroke.device;

  std::optional<Signal> signal;
  for (const Binding binding : bindings_.worked_by(stroke.actuator)) {
    // A stick steers by degrees.
    const bool steers = stroke.actuator.is_stick() && binding.control <= Control::Down;
    if (steers || row_of(binding.control).realm != Realm::Play) continue;
    const Company company = row_of(binding.control).company;
    if (company != Company::Any && company != company_) continue;
    std::size_t index = count_ > 1 && binding.scheme == Scheme::RightKeys ? 1 : 0;
    if (pad != nullptr) index = owner_of(*pad);
    Player& player = players_[index];
    player.device = stroke.device;
    if (!player.input.press(source, binding.control)) continue;
    if (binding.control == Control::Pause) signal = {Signal::Kind::Pause, index};
    if (binding.control == Control::Chat) signal = {Signal::Kind::Chat, index};
    // A lone player's prompts follow the side that they run with.
    if (pad == nullptr && binding.control <= Control::Right) player.side = binding.scheme;
  }
  return signal;
}

std::int16_t Controls::lean_of(const Pad& pad, Control less, Control more) const {
  const auto travel = [&](Control control) {
    int most = 0;
    for (const Actuator actuator : bindings_.of({Scheme::Pad, control})) {
      if (actuator.is_stick()) {
        const int way = actuator.kind == Actuator::Kind::StickBack ? -1 : 1;
        most = std::max(most, way * pad.axes[actuator.code]);
      } else if (row_of(control).realm == Realm::Aim &&
                 std::ranges::count(pad.held, actuator) > 0) {
        most = SDL_JOYSTICK_AXIS_MAX;
      }
    }
    return std::min(most, SDL_JOYSTICK_AXIS_MAX);
  };
  return static_cast<std::int16_t>(travel(more) - travel(less));
}

void Controls::follow_sticks(Device device) {
  Pad* pad = pads_.find(device);
  if (pad == nullptr) return;
  const Stick stick{quantise_axis(lean_of(*pad, Control::Left, Control::Right), pad->stick.x),
                    quantise_axis(lean_of(*pad, Control::Up, Control::Down), pad->stick.y)};
  const Aim reach = aim_of_stick(lean_of(*pad, Control::AimLeft, Control::AimRight),
                                 lean_of(*pad, Control::AimUp, Control::AimDown), pad->reach);
  if (stick == pad->stick && reach == pad->reach) return;

  Player& player = players_[owner_of(*pad)];
  player.input.tilt(device, pad->stick = stick);
  player.input.reach(device, pad->reach = reach);
  player.device = last_touched_ = device;
}

std::optional<Signal> Controls::plug_in(int device_index) {
  const Pad* pad = pads_.plug_in(device_index);
  if (pad == nullptr) return std::nullopt;
  players_[owner_of(*pad)].device = last_touched_ = SDL_JoystickGetDeviceInstanceID(device_index);
  return Signal{Signal::Kind::PadPluggedIn, owner_of(*pad)};
}

std::optional<Signal> Controls::unplug(Device device) {
  const Pad* pad = pads_.find(device);
  if (pad == nullptr) return std::nullopt;
  const std::size_t index = owner_of(*pad);
  release_all(device);
  pads_.unplug(device);
  if (players_[index].device != device) return std::nullopt;
  return Signal{Signal::Kind::PadInUseUnplugged, index};
}

void Controls::release_all(Device device) {
  for (Player& player : players_) player.input.release_all(device);
}

void Controls::hand_out_pads() {
  for (Player& player : players_) player.device = count_ > 1 ? kKeyboard : last_touched_;
  for (const auto& entry : pads_.all()) {
    Pad& pad = *pads_.find(entry.first);
    pad.stick = {};
    pad.reach = {};
    if (count_ > 1) players_[pad.couch_player].device = entry.first;
  }
}

}  // namespace handfast::input
