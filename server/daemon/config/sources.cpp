#include "server/daemon/config/sources.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <system_error>

#include "common/authoring/text.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "common/toml/toml_file.hpp"
#include "server/daemon/config/settings.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;
using authoring::quote;
using Kind = Setting::Kind;
using Texts = std::vector<std::string>;

constexpr std::size_t kMaxFileBytes = 64 << 10;
constexpr std::size_t kMaxPasswordFileBytes = 4096;
constexpr unsigned kSteppedPacketsPerSecond = 1'000'000;
constexpr const char* kFileVariable = "HANDFAST_SERVER_CONFIG";

// As a flag or a variable gives it, or a file that has it in quotes.
Result<TomlValue> from_text(Kind kind, const std::string& text) {
  if (kind == Kind::Switch) {
    if (const auto flag = authoring::parse_flag(text)) return TomlValue{*flag};
    return fail(quote(text) + " is neither true nor false");
  }
  if (kind == Kind::Number) {
    constexpr double kExact = 1e15;
    const auto number = authoring::parse_number(text);
    // "1.000" is a thousand to some.
    if (!number || std::abs(*number) > kExact || text.find_first_of(".eE") != std::string::npos) {
      return fail(quote(text) + " is not a whole number");
    }
    return TomlValue{static_cast<std::int64_t>(*number)};
  }
  if (kind != Kind::Paths) return TomlValue{text};
  const auto parts = authoring::split(text, ",");
  return TomlValue{Texts(parts.begin(), parts.end())};
}

Result<TomlValue> from_toml(Kind kind, const TomlValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return from_text(kind, *text);
  const auto expect = [&](bool is_right, const char* wanted) -> Result<TomlValue> {
    if (is_right) return value;
    return fail(std::string{"it must be "} + wanted);
  };
  if (kind == Kind::Switch) return expect(std::holds_alternative<bool>(value), "true or false");
  if (kind == Kind::Number) {
    return expect(std::holds_alternative<std::int64_t>(value), "a whole number");
  }
  return kind == Kind::Paths ? expect(std::holds_alternative<Texts>(value), "a list of paths")
                             : expect(false, "text in quotes");
}

// A file's paths start at its own folder, and no shell has read their tildes.
TomlValue anchored(Kind kind, TomlValue value, const fs::path& folder, const std::string& home) {
  const auto anchor = [&](std::string& path) {
    if (path.starts_with("~/") && !home.empty()) path.replace(0, 1, home);
    if (!path.empty()) path = (folder / path).string();
  };
  if (kind == Kind::Path) anchor(std::get<std::string>(value));
  if (kind == Kind::Paths) std::ranges::for_each(std::get<Texts>(value), anchor);
  return value;
}

Result<> read_file(const fs::path& path, const std::vector<Setting>& settings,
                   const std::string& home) {
  const auto file = TomlFile::read(path, kMaxFileBytes, kConfigVersion);
  if (!file) return fail(file.error());
  if (!file->exists) return fail("there is no file " + path.string());
  std::error_code ignored;
  const fs::path folder = fs::absolute(path, ignored).parent_path();
  std::set<std::string> seen;
  for (const TomlEntry& entry : file->entries) {
    const std::string where = path.string() + ": line " + std::to_string(entry.line) + ": ";
    const auto setting = std::ranges::find_if(settings, [&](const Setting& known) {
      return authoring::name_key(known.key) == authoring::name_key(entry.key);
    });
    if (setting == settings.end() || !entry.table.empty()) {
      std::vector<std::string_view> keys{"version"};
      for (const Setting& known : settings) keys.push_back(known.key);
      const std::string name = entry.table.empty() ? entry.key : entry.table + "." + entry.key;
      return fail(where + "unknown key " + quote(name) + authoring::nearest_hint(entry.key, keys) +
                  (entry.table.empty() ? "" : "; this file has no [tables]"));
    }
    if (!seen.insert(setting->key).second) return fail(where + setting->key + " is set twice");
    const Kind kind = setting->binding.kind;
    const auto set = from_toml(kind, entry.value).and_then([&](const TomlValue& value) {
      return setting->binding.set(anchored(kind, value, folder, home));
    });
    if (!set) return fail(where + setting->key + ": " + set.error().message);
  }
  return {};
}

std::string value_of(const os::Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found != variables.end() ? found->second : "";
}

std::string shown(const TomlValue& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : "";
}

}  // namespace

void ConfigSources::offer_flags(cli::Command& command, const std::vector<std::string_view>& only) {
  command.text("--config FILE", file_flag_, "A TOML file of settings, which flags override");
  // The flags are checked against a configuration of their own, which they keep alive.
  const auto trial = std::make_shared<Config>();
  for (const Setting& setting : settings_of(*trial)) {
    const bool is_wanted = only.empty() || std::ranges::count(only, setting.key) != 0;
    if (!is_wanted || setting.trait == Setting::Trait::Secret) continue;
    const TomlValue preset = setting.binding.get();
    if (setting.binding.kind == Kind::Switch) {
      Switch& state = switches_[setting.key];
      const std::string help = setting.help + (std::get<bool>(preset) ? " (default)" : "");
      const cli::Option on = command.flag(setting.flag(), state.on, help);
      command.flag("--no-" + setting.flag().substr(2), state.off, "The opposite").excludes(on);
      continue;
    }
    const auto read = [this, trial, setting](const std::string& text) -> Result<> {
      if (text.empty() && setting.binding.kind == Kind::Path) return fail("it is empty");
      const auto value = from_text(setting.binding.kind, text);
      if (!value) return fail(value.error());
      flags_[setting.key] = *value;
      return setting.binding.set(*value);
    };
    command.custom(setting.flag() + " " + setting.word, setting.help, shown(preset), read);
  }
}

Result<Config> ConfigSources::load() const {
  Config config;
  const std::vector<Setting> settings = settings_of(config);
  if (const auto path = file()) {
    const auto read = read_file(*path, settings, value_of(variables_, "HOME"));
    if (!read) return fail(read.error());
  }
  for (const Setting& setting : settings) {
    // Compose and systemd make an empty variable of one that was left out.
    if (const std::string text = value_of(variables_, setting.variable()); !text.empty()) {
      const auto set = from_text(setting.binding.kind, text).and_then(setting.binding.set);
      if (!set) return fail(setting.variable() + ": " + set.error().message);
    }
    std::optional<TomlValue> given;
    if (const auto flag = flags_.find(setting.key); flag != flags_.end()) given = flag->second;
    if (const auto state = switches_.find(setting.key); state != switches_.end()) {
      if (state->second.on || state->second.off) given = state->second.on;
    }
    if (!given) continue;
    if (const auto set = setting.binding.set(*given); !set) return fail(set.error());
  }
  return config;
}

std::vector<std::string> ConfigSources::strays() const {
  std::vector<std::string> complaints;
  Config config;
  std::vector<std::string> names{kFileVariable};
  for (const Setting& setting : settings_of(config)) names.push_back(setting.variable());
  const std::vector<std::string_view> known{names.begin(), names.end()};
  for (const auto& variable : variables_) {
    const std::string& name = variable.first;
    if (!name.starts_with(kVariablePrefix) || std::ranges::count(known, name) != 0) continue;
    complaints.push_back("ignoring the variable " + name + authoring::nearest_hint(name, known));
  }
  return complaints;
}

std::optional<fs::path> ConfigSources::file() const {
  const std::string named = value_of(variables_, kFileVariable);
  return file_flag_ || named.empty() ? file_flag_ : named;
}

Result<Config> completed(Config config) {
  const auto folder = data_folder_of(config);
  if (!folder) return fail(folder.error());
  config.server.data_dir = *folder;
  if (config.password_file) {
    if (!config.server.password.empty()) return fail("set password or password_file, not both");
    const auto text = os::read_text(*config.password_file, kMaxPasswordFileBytes);
    if (!text) return fail(text.error());
    config.server.password = trimmed(*text);
    if (config.server.password.empty()) return fail(config.password_file->string() + " is empty");
  }
  if (config.is_stepped && !config.admin_socket && !*folder) {
    return fail("a stepped server needs --admin-socket");
  }
  // Its seconds last as long as the test likes.
  if (config.is_stepped) config.server.limits.packets_per_second = kSteppedPacketsPerSecond;
  return config;
}

Result<std::optional<fs::path>> data_folder_of(const Config& config) {
  if (config.is_ephemeral) return std::nullopt;
  if (config.server.data_dir || config.server.port == 0) return config.server.data_dir;
  return os::data_folder().map([](const fs::path& folder) { return std::optional{folder}; });
}

fs::path admin_socket_in(const fs::path& data_folder) { return data_folder / "admin.sock"; }

std::vector<std::string> take_live_settings(Config& running, Config wanted) {
  std::vector<std::string> left;
  const std::vector<Setting> olds = settings_of(running);
  const std::vector<Setting> news = settings_of(wanted);
  for (std::size_t index = 0; index < olds.size(); ++index) {
    const TomlValue value = news[index].binding.get();
    if (value == olds[index].binding.get()) continue;
    if (olds[index].trait == Setting::Trait::NeedsRestart || !olds[index].binding.set(value)) {
      left.push_back(olds[index].key);
    }
  }
  return left;
}

}  // namespace handfast
