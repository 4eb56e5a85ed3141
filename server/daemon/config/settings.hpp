#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/toml/toml_text.hpp"
#include "server/daemon/config/config.hpp"

// The one table behind the file's keys, the environment's variables, the flags and their help.

namespace handfast {

constexpr std::int64_t kConfigVersion = 1;
constexpr std::string_view kVariablePrefix = "HANDFAST_SERVER_";

struct Setting {
  enum class Kind : std::uint8_t { Switch, Number, Text, Path, Paths };

  // How it reaches its member of a Config.
  struct Binding {
    Kind kind{};
    std::function<TomlValue()> get;                 // nothing if it is not set
    std::function<Result<>(const TomlValue&)> set;  // takes a value of its kind, or what get() gave
  };

  enum class Trait : std::uint8_t {
    NeedsRestart,
    Live,    // a reload applies it
    Secret,  // live too, but it has no flag and is never shown
  };

  std::string key;
  std::string word;  // for its value in --help
  Binding binding;
  Trait trait{};
  std::string help;
  std::string heading;  // of the part of the file that it begins

  [[nodiscard]] std::string flag() const;
  [[nodiscard]] std::string variable() const;
};

// Bound to `config`, which must outlive them.
[[nodiscard]] std::vector<Setting> settings_of(Config& config);

// A commented file that gives this configuration, less its password.
[[nodiscard]] std::string write_config(Config config);

}  // namespace handfast
