#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/cli/command_line.hpp"
#include "common/os/process.hpp"
#include "common/toml/toml_text.hpp"
#include "server/daemon/config/config.hpp"

namespace handfast {

// Where settings come from. Each overrides those before it.
class ConfigSources {
 public:
  explicit ConfigSources(os::Variables variables) : variables_{std::move(variables)} {}

  // Adds --config, and flags for these settings, or for all. It must not move until they are
  // parsed.
  void offer_flags(cli::Command& command, const std::vector<std::string_view>& only = {});

  // Reads the file afresh. Errors say where the fault is, and never hold the password.
  [[nodiscard]] Result<Config> load() const;
  // Variables that look like settings and are none.
  [[nodiscard]] std::vector<std::string> strays() const;

 private:
  struct Switch {
    bool on = false;
    bool off = false;
  };

  [[nodiscard]] std::optional<std::filesystem::path> file() const;

  std::optional<std::filesystem::path> file_flag_;
  os::Variables variables_;
  std::map<std::string, TomlValue> flags_;
  std::map<std::string, Switch> switches_;
};

// Fills in what follows from the rest: the data folder and the password.
[[nodiscard]] Result<Config> completed(Config config);
[[nodiscard]] Result<std::optional<std::filesystem::path>> data_folder_of(const Config& config);
[[nodiscard]] std::filesystem::path admin_socket_in(const std::filesystem::path& data_folder);

// Gives `running` the live settings of `wanted`. Returns the keys of the others that differ.
std::vector<std::string> take_live_settings(Config& running, Config wanted);

}  // namespace handfast
