#include "client/input/pads.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace handfast::input {
namespace {

std::string identity_of(SDL_GameController* pad) {
  std::array<char, 33> model{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)), model.data(),
                            static_cast<int>(model.size()));
  const char* serial = SDL_GameControllerGetSerial(pad);
  return std::string{model.data()} + (serial != nullptr ? serial : "");
}

}  // namespace

Pad* Pads::plug_in(int device_index) {
  const Device device = SDL_JoystickGetDeviceInstanceID(device_index);
  if (pads_.contains(device)) return nullptr;
  Pad pad{{SDL_GameControllerOpen(device_index), SDL_GameControllerClose}};
  if (!pad.handle) return nullptr;
  pad.identity = identity_of(pad.handle.get());
  pad.couch_player = claim_player(pad.identity);
  return &pads_.emplace(device, std::move(pad)).first->second;
}

void Pads::unplug(Device device) {
  const auto pad = pads_.find(device);
  if (pad == pads_.end()) return;
  absentees_.push_back({pad->second.identity, pad->second.couch_player});
  pads_.erase(pad);
}

void Pads::exchange_players() {
  for (auto& entry : pads_) entry.second.couch_player = other(entry.second.couch_player);
  for (Absentee& absentee : absentees_) absentee.couch_player = other(absentee.couch_player);
}

Pad* Pads::find(Device device) {
  const auto pad = pads_.find(device);
  return pad != pads_.end() ? &pad->second : nullptr;
}

const Pad* Pads::find(Device device) const {
  const auto pad = pads_.find(device);
  return pad != pads_.end() ? &pad->second : nullptr;
}

std::size_t Pads::claim_player(const std::string& identity) {
  std::array<int, kSeats> owned{};
  for (const auto& entry : pads_) ++owned[entry.second.couch_player];

  // A stranger stands in for a pad whose player has none, as when a flat one is replaced, or comes
  // back by cable and so under another name.
  auto absentee = std::ranges::find(absentees_, identity, &Absentee::identity);
  if (absentee == absentees_.end()) {
    absentee = std::ranges::find_if(
        absentees_, [&](const Absentee& gone) { return owned[gone.couch_player] == 0; });
  }
  if (absentee == absentees_.end()) {
    // The first goes to the second player, leaving the better side of the keyboard to the first.
    return owned[0] < owned[1] ? 0 : 1;
  }
  const std::size_t player = absentee->couch_player;
  absentees_.erase(absentee);
  return player;
}

}  // namespace handfast::input
