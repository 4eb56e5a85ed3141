#include "client/app/profile/settings.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include "common/base/text.hpp"
#include "common/net/chat.hpp"
#include "common/net/invite_addresses.hpp"
#include "common/net/pace.hpp"
#include "common/net/text.hpp"

namespace handfast::app {
namespace {

using Texts = std::vector<std::string>;

constexpr std::array<const char*, input::kSchemes.size()> kSchemeTables{"keys", "second_keys",
                                                                        "pad"};
constexpr auto kQualities = std::to_array<std::pair<const char*, std::optional<render::Quality>>>(
    {{"auto", std::nullopt}, {"low", render::Quality::Low}, {"high", render::Quality::High}});

struct Row {
  std::string table;
  std::string key;
  std::function<TomlValue(const Settings&)> get;
  std::function<Result<>(Settings&, const TomlValue&)> set;
};

Row flag_row(const char* table, const char* key, bool Settings::*member) {
  return {table, key, [member](const Settings& settings) { return settings.*member; },
          [member](Settings& settings, const TomlValue& value) -> Result<> {
            if (!std::holds_alternative<bool>(value)) return fail("must be true or false");
            settings.*member = std::get<bool>(value);
            return {};
          }};
}

Row number_row(const char* table, const char* key, int Settings::*member,
               bool (*is_allowed)(std::int64_t), const std::string& rule) {
  return {table, key, [member](const Settings& settings) { return std::int64_t{settings.*member}; },
          [=](Settings& settings, const TomlValue& value) -> Result<> {
            const auto* number = std::get_if<std::int64_t>(&value);
            if (number == nullptr || !is_allowed(*number)) return fail("must be " + rule);
            settings.*member = static_cast<int>(*number);
            return {};
          }};
}

Row percent_row(const char* table, const char* key, int Settings::*member) {
  const auto is_percent = [](std::int64_t number) { return number >= 0 && number <= 100; };
  return number_row(table, key, member, is_percent, "a whole number from 0 to 100");
}

Row speed_row() {
  std::string rule = "one of";
  for (const int speed : game_speeds()) rule += " " + std::to_string(speed);
  const auto is_speed = [](std::int64_t speed) {
    return std::ranges::count(game_speeds(), speed) > 0;
  };
  return number_row("assists", "game_speed", &Settings::game_speed, is_speed, rule);
}

Row name_row() {
  return {"player", "name", [](const Settings& settings) { return settings.name; },
          [](Settings& settings, const TomlValue& value) -> Result<> {
            const auto* text = std::get_if<std::string>(&value);
            if (text == nullptr) return fail("must be a text in quotes");
            auto name = normal_player_name(*text);
            if (!name) return fail("is refused: " + name.error().message);
            settings.name = std::move(*name);
            return {};
          }};
}

Row public_address_row() {
  return {"network", "public_address",
          [](const Settings& settings) { return settings.public_address; },
          [](Settings& settings, const TomlValue& value) -> Result<> {
            const auto* text = std::get_if<std::string>(&value);
            if (text == nullptr) return fail("must be a text in quotes");
            const auto names = parse_public_addresses(*text);
            if (!names && !trimmed(*text).empty())
              return fail("is refused: " + names.error().message);
            settings.public_address = trimmed(*text);
            return {};
          }};
}

Row quality_row() {
  const auto get = [](const Settings& settings) {
    return std::string{std::ranges::find_if(kQualities, [&](const auto& quality) {
                         return quality.second == settings.quality;
                       })->first};
  };
  return {"picture", "quality", get, [](Settings& settings, const TomlValue& value) -> Result<> {
            const auto* text = std::get_if<std::string>(&value);
            for (const auto& [word, quality] : kQualities) {
              if (text == nullptr || folded(*text) != word) continue;
              settings.quality = quality;
              return {};
            }
            return fail(R"(must be "auto", "low" or "high")");
          }};
}

Result<input::Bindings::Actuators> actuators_in(const TomlValue& value, input::Binding binding) {
  const bool on_pad = binding.scheme == input::Scheme::Pad;
  Texts names;
  if (const auto* one = std::get_if<std::string>(&value)) {
    names = {*one};
  } else if (const auto* many = std::get_if<Texts>(&value)) {
    names = *many;
  } else {
    return fail("must be a name in quotes, or a list of them");
  }
  if (names.size() > input::Bindings::kSlots) {
    return fail("has more than " + std::to_string(input::Bindings::kSlots) + " names");
  }
  input::Bindings::Actuators actuators;
  for (const std::string& name : names) {
    const auto actuator = input::actuator_named(name, on_pad);
    if (!actuator) {
      return fail("names '" + name + "', which is no " + (on_pad ? "button of a pad" : "key"));
    }
    if (!input::suits(binding, *actuator)) return fail("names '" + name + "', but takes only keys");
    if (std::ranges::count(actuators, *actuator) == 0) actuators.push_back(*actuator);
  }
  return actuators;
}

Row binding_row(input::Binding binding) {
  const auto get = [binding](const Settings& settings) {
    Texts names;
    for (const input::Actuator actuator : settings.bindings.of(binding)) {
      names.push_back(input::name_of(actuator));
    }
    return names;
  };
  const auto set = [binding](Settings& settings, const TomlValue& value) {
    return actuators_in(value, binding).map([&](const auto& given) {
      settings.bindings.assign(binding, given);
    });
  };
  return {kSchemeTables[static_cast<std::size_t>(binding.scheme)],
          std::string{input::row_of(binding.control).key}, get, set};
}

std::vector<Row> all_rows() {
  std::vector<Row> rows{
      name_row(),
      flag_row("player", "record_games", &Settings::record_games),
      percent_row("player", "rumble", &Settings::rumble),
      percent_row("sound", "master", &Settings::master_volume),
      percent_row("sound", "music", &Settings::music_volume),
      percent_row("sound", "effects", &Settings::effects_volume),
      flag_row("picture", "full_screen", &Settings::full_screen),
      flag_row("picture", "vsync", &Settings::vsync),
      quality_row(),
      flag_row("picture", "show_controls", &Settings::shows_controls),
      speed_row(),
      flag_row("assists", "toggled_grip", &Settings::toggled_grip),
      flag_row("assists", "automatic_catch", &Settings::automatic_catch),
      flag_row("assists", "no_damage", &Settings::no_damage),
      flag_row("assists", "camera_cut", &Settings::camera_cut),
      flag_row("assists", "no_shake", &Settings::no_shake),
      flag_row("assists", "larger_text", &Settings::larger_text),
      flag_row("network", "upnp", &Settings::upnp),
      flag_row("network", "lan", &Settings::lan),
      public_address_row(),
  };
  for (const input::Scheme scheme : input::kSchemes) {
    for (const input::ControlRow& control : input::kControls) {
      const input::Binding binding{scheme, control.control};
      if (input::is_offered(binding)) rows.push_back(binding_row(binding));
    }
  }
  return rows;
}

}  // namespace

input::Preferences Settings::preferences() const {
  const std::vector<int> speeds = game_speeds();
  const auto slowdown = std::ranges::find(speeds, game_speed) - speeds.begin();
  return {toggled_grip, {no_damage, automatic_catch, static_cast<std::uint8_t>(slowdown)}};
}

std::vector<int> game_speeds() {
  std::vector<int> speeds;
  for (std::uint8_t slowdown = 0; slowdown <= Assists::kMostSlowdown; ++slowdown) {
    speeds.push_back(speed_percent(slowdown));
  }
  return speeds;
}

std::vector<TomlEntry> entries_of(const Settings& settings) {
  std::vector<TomlEntry> entries;
  for (const Row& row : all_rows()) entries.push_back({row.table, row.key, row.get(settings)});
  return entries;
}

Settings settings_from(std::span<const TomlEntry> entries, std::vector<std::string>& problems) {
  const auto complain = [&](const TomlEntry& entry, const std::string& why) {
    const std::string name = entry.table.empty() ? entry.key : entry.table + "." + entry.key;
    problems.push_back(printable("line " + std::to_string(entry.line) + ": " + name + " " + why));
  };
  struct Taken {
    const TomlEntry* entry;
    const Row* row;
    TomlValue value;
  };

  const std::vector<Row> rows = all_rows();
  Settings settings;
  std::vector<Taken> taken;
  for (const TomlEntry& entry : entries) {
    const auto row = std::ranges::find_if(rows, [&](const Row& candidate) {
      return candidate.table == entry.table && candidate.key == entry.key;
    });
    if (row == rows.end()) {
      complain(entry, "is not a setting of this version");
    } else if (const Result<> set = row->set(settings, entry.value); !set) {
      complain(entry, set.error().message);
    } else {
      taken.push_back({&entry, &*row, row->get(settings)});
    }
  }
  const Settings as_written = settings;
  settings.bindings.mend();
  for (const Taken& earlier : taken) {
    if (earlier.row->get(as_written) != earlier.value) {
      // Such as a key that is bound twice.
      complain(*earlier.entry, "is overruled by a later line");
    } else if (earlier.row->get(settings) != earlier.value) {
      complain(*earlier.entry, "is overruled, or the menus would lack a control that they need");
    }
  }
  return settings;
}

}  // namespace handfast::app
