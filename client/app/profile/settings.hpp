#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/input/bindings.hpp"
#include "client/input/player_input.hpp"
#include "client/render/renderer.hpp"
#include "common/toml/toml_text.hpp"

namespace handfast::app {

// What a player has chosen. docs/settings.md lists it. Numbers are percentages.
struct Settings {
  std::string name;
  bool record_games = false;

  int master_volume = 100;
  int music_volume = 80;
  int effects_volume = 100;
  int rumble = 100;

  bool full_screen = false;
  bool vsync = true;
  std::optional<render::Quality> quality;  // otherwise what suits the machine
  bool shows_controls = true;

  int game_speed = 100;  // one of game_speeds()
  bool toggled_grip = false;
  bool automatic_catch = false;
  bool no_damage = false;
  bool camera_cut = false;
  bool no_shake = false;
  bool larger_text = false;

  bool upnp = false;
  bool lan = true;
  std::string public_address;  // empty, or what parse_public_addresses() takes

  input::Bindings bindings;

  [[nodiscard]] input::Preferences preferences() const;

  bool operator==(const Settings&) const = default;
};

// By Assists::slowdown.
[[nodiscard]] std::vector<int> game_speeds();

// Every setting, always in the same order.
[[nodiscard]] std::vector<TomlEntry> entries_of(const Settings& settings);

// An entry that makes no sense leaves its setting at the default, and adds a line to `problems`.
[[nodiscard]] Settings settings_from(std::span<const TomlEntry> entries,
                                     std::vector<std::string>& problems);

}  // namespace handfast::app
