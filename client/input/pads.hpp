#pragma once

#include <SDL_gamecontroller.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/input/actuator.hpp"
#include "common/sim/input.hpp"

namespace handfast::input {

struct Pad {
  std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> handle;
  std::string identity;          // its model and serial number, which outlast a plug
  std::size_t couch_player = 0;  // whose it is when there are two
  std::array<std::int16_t, SDL_CONTROLLER_AXIS_MAX> axes{};
  std::vector<Actuator> held;
  Stick stick;
  Aim reach;
};

// The pads that are plugged in, and whose each one is. It must not outlive SDL.
class Pads {
 public:
  // Null if it is open already, or cannot be opened.
  Pad* plug_in(int device_index);
  void unplug(Device device);
  void exchange_players();

  [[nodiscard]] Pad* find(Device device);
  [[nodiscard]] const Pad* find(Device device) const;
  [[nodiscard]] const std::map<Device, Pad>& all() const { return pads_; }

 private:
  struct Absentee {
    std::string identity;
    std::size_t couch_player = 0;
  };

  [[nodiscard]] std::size_t claim_player(const std::string& identity);

  std::map<Device, Pad> pads_;
  std::vector<Absentee> absentees_;  // in the order that they left
};

}  // namespace handfast::input
