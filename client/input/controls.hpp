#pragma once

#include <SDL_events.h>

#include <array>
#include <map>
#include <memory>

#include "client/input/bindings.hpp"
#include "client/input/player_input.hpp"

namespace handfast::input {

// Hands the keyboard and the pads out to one or two players. It goes by events alone, so a press
// between two frames is never missed. It must not outlive SDL.
class Controls {
 public:
  // A lone player has every device. Two have a side of the keyboard and their own pads.
  void set_players(std::size_t count);

  void handle(const SDL_Event& event);
  void forget_presses();

  [[nodiscard]] PlayerInput& player(std::size_t index) { return players_[index].input; }
  // Of the device that the player touched last.
  [[nodiscard]] Labels labels(std::size_t index) const;

 private:
  struct Player {
    PlayerInput input;
    Device device = kKeyboard;
    Side side = Side::Left;
  };

  struct Pad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> handle;
    std::size_t couch_player = 0;  // whose it is when there are two
    Stick stick;
  };

  void on_key(const SDL_KeyboardEvent& event);
  void on_button(const SDL_ControllerButtonEvent& event);
  void on_axis(const SDL_ControllerAxisEvent& event);
  void plug_in(int device_index);
  void unplug(Device device);
  void release_all(Device device);
  Player& owner_of(const Pad& pad) { return players_[count_ > 1 ? pad.couch_player : 0]; }

  std::size_t count_ = 1;
  std::array<Player, kSeats> players_;
  std::map<Device, Pad> pads_;
};

}  // namespace handfast::input
