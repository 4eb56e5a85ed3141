#include "client/input/controls.hpp"

#include "client/input/axis.hpp"

namespace handfast::input {
namespace {

constexpr int kTriggerDown = 12'000;
constexpr int kTriggerUp = 6'000;

}  // namespace

void Controls::set_players(std::size_t count) {
  count_ = count;
  players_ = {};
  if (count > 1) players_[1].side = Side::Right;
  for (auto& [device, pad] : pads_) {
    pad.stick = {};
    if (count > 1) owner_of(pad).device = device;
  }
}

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(event.key); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_button(event.cbutton); break;
    case SDL_CONTROLLERAXISMOTION: on_axis(event.caxis); break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
    case SDL_WINDOWEVENT:
      // The keys will come up in another window.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all(kKeyboard);
      break;
    default: break;
  }
}

void Controls::forget_presses() {
  for (Player& player : players_) player.input.forget_presses();
}

Labels Controls::labels(std::size_t index) const {
  const auto pad = pads_.find(players_[index].device);
  if (pad == pads_.end()) return key_labels(players_[index].side);
  return pad_labels(SDL_GameControllerGetType(pad->second.handle.get()));
}

void Controls::on_key(const SDL_KeyboardEvent& event) {
  const auto binding = binding_of(event.keysym.scancode);
  if (!binding || event.repeat != 0) return;
  Player& player = players_[count_ > 1 && binding->side == Side::Right ? 1 : 0];
  const Source source{kKeyboard, binding->key};
  if (event.type == SDL_KEYUP) return player.input.release(source);
  player.input.press(source, binding->control);
  player.device = kKeyboard;
}

void Controls::on_button(const SDL_ControllerButtonEvent& event) {
  const auto pad = pads_.find(event.which);
  const auto control = control_of(static_cast<SDL_GameControllerButton>(event.button));
  if (pad == pads_.end() || !control) return;
  Player& player = owner_of(pad->second);
  const Source source{event.which, event.button};
  if (event.type == SDL_CONTROLLERBUTTONUP) return player.input.release(source);
  player.input.press(source, *control);
  player.device = event.which;
}

void Controls::on_axis(const SDL_ControllerAxisEvent& event) {
  const auto found = pads_.find(event.which);
  if (found == pads_.end()) return;
  Pad& pad = found->second;
  Player& player = owner_of(pad);

  const auto axis = static_cast<SDL_GameControllerAxis>(event.axis);
  if (const auto control = control_of(axis)) {
    const Source source{event.which, int{SDL_CONTROLLER_BUTTON_MAX} + event.axis};
    if (event.value > kTriggerDown) player.input.press(source, *control);
    if (event.value < kTriggerUp) player.input.release(source);
    return;
  }

  const Stick before = pad.stick;
  if (axis == SDL_CONTROLLER_AXIS_LEFTX) pad.stick.x = quantise_axis(event.value, before.x);
  if (axis == SDL_CONTROLLER_AXIS_LEFTY) pad.stick.y = quantise_axis(event.value, before.y);
  if (pad.stick == before) return;
  player.input.tilt(event.which, pad.stick);
  player.device = event.which;
}

void Controls::plug_in(int device_index) {
  const Device device = SDL_JoystickGetDeviceInstanceID(device_index);
  if (pads_.contains(device)) return;
  Pad pad{{SDL_GameControllerOpen(device_index), SDL_GameControllerClose}};
  if (!pad.handle) return;

  // It goes to whoever has fewer, so a pad that fell out comes back to its player. The first goes
  // to the second player, leaving the better side of the keyboard to the first.
  std::array<int, kSeats> owned{};
  for (const auto& entry : pads_) ++owned[entry.second.couch_player];
  pad.couch_player = owned[0] < owned[1] ? 0 : 1;
  if (count_ > 1) owner_of(pad).device = device;
  pads_.emplace(device, std::move(pad));
}

void Controls::unplug(Device device) {
  release_all(device);
  pads_.erase(device);
}

void Controls::release_all(Device device) {
  for (Player& player : players_) player.input.release_all(device);
}

}  // namespace handfast::input
