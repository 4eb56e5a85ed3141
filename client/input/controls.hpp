#pragma once

#include <SDL_events.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "client/input/bindings.hpp"
#include "client/input/pads.hpp"
#include "client/input/player_input.hpp"
#include "client/input/rumble.hpp"

namespace handfast::input {

// What an event means to the window rather than to a runner.
struct Signal {
  enum class Kind : std::uint8_t { Pause, Chat, PadPluggedIn, PadInUseUnplugged };

  Kind kind{};
  std::size_t player = 0;
};

// Hands the keyboard, the mouse and the pads out to one or two players. It goes by events alone, so
// a press between two frames is never missed. It must not outlive SDL.
class Controls {
 public:
  // A lone player has every device. Two have a side of the keyboard and their own pads.
  void set_players(std::size_t count);
  void set_company(Company company) { company_ = company; }
  void set_bindings(const Bindings& bindings) { bindings_ = bindings; }
  void prefer(const Preferences& preferences);
  void exchange_pads();

  std::optional<Signal> handle(const SDL_Event& event);
  void forget_presses();
  // On the pad that the player touched last, unless they have gone back to the keyboard.
  void rumble(std::size_t index, const Rumble& rumble, float strength);

  [[nodiscard]] PlayerInput& player(std::size_t index) { return players_[index].input; }
  // Of the device that the player touched last.
  [[nodiscard]] Labels labels(std::size_t index) const;
  // The make of the last device that anybody touched, if that is a pad.
  [[nodiscard]] std::optional<SDL_GameControllerType> pad_in_use() const;
  // That one's, or else that of any that is plugged in.
  [[nodiscard]] SDL_GameControllerType pad_make() const;
  [[nodiscard]] bool has_pads() const { return !pads_.all().empty(); }

 private:
  struct Player {
    PlayerInput input;
    Device device = kKeyboard;
    Scheme side = Scheme::LeftKeys;
  };

  std::optional<Signal> on_stroke(const Stroke& stroke);
  // Works out again where the pad steers and aims.
  void follow_sticks(Device device);
  // From one control's actuators to its opposite's.
  [[nodiscard]] std::int16_t lean_of(const Pad& pad, Control less, Control more) const;
  std::optional<Signal> plug_in(int device_index);
  std::optional<Signal> unplug(Device device);
  void release_all(Device device);
  void hand_out_pads();
  [[nodiscard]] std::size_t owner_of(const Pad& pad) const {
    return count_ > 1 ? pad.couch_player : 0;
  }

  Bindings bindings_;
  Preferences preferences_;
  std::size_t count_ = 1;
  Company company_ = Company::Together;
  std::array<Player, kSeats> players_;
  Pads pads_;
  Device last_touched_ = kKeyboard;
};

}  // namespace handfast::input
