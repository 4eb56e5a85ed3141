#include "client/input/controls.hpp"

#include <algorithm>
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
  if (const auto stroke = stroke_of(event)) return on_stroke(*stroke);
  switch (event.type) {
    case SDL_CONTROLLERAXISMOTION: on_axis(event.caxis); break;
    case SDL_CONTROLLERDEVICEADDED: return plug_in(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(event.cdevice.which);
    case SDL_WINDOWEVENT:
      // The keys will come up in another window.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all(kKeyboard);
      break;
    default: break;
  }
  return std::nullopt;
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
  labels[Control::Pause] = label_of(keyboard_key(SDL_SCANCODE_ESCAPE));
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
  if (!stroke.down) {
    for (Player& player : players_) player.input.release(source);
    return std::nullopt;
  }
  const Pad* pad = pads_.find(stroke.device);
  if (pad == nullptr && stroke.device != kKeyboard) return std::nullopt;
  last_touched_ = stroke.device;

  std::optional<Signal> signal;
  for (const Binding binding : bindings_.worked_by(stroke.actuator)) {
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

void Controls::on_axis(const SDL_ControllerAxisEvent& event) {
  Pad* pad = pads_.find(event.which);
  if (pad == nullptr) return;
  Stick stick = pad->stick;
  switch (event.axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: stick.x = quantise_axis(event.value, stick.x); break;
    case SDL_CONTROLLER_AXIS_LEFTY: stick.y = quantise_axis(event.value, stick.y); break;
    case SDL_CONTROLLER_AXIS_RIGHTX: pad->right_x = event.value; break;
    case SDL_CONTROLLER_AXIS_RIGHTY: pad->right_y = event.value; break;
    default: return;
  }
  const Aim reach = aim_of_stick(pad->right_x, pad->right_y, pad->reach);
  if (stick == pad->stick && reach == pad->reach) return;

  Player& player = players_[owner_of(*pad)];
  player.input.tilt(event.which, pad->stick = stick);
  player.input.reach(event.which, pad->reach = reach);
  player.device = last_touched_ = event.which;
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
