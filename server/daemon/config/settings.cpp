#include "server/daemon/config/settings.hpp"

#include <algorithm>
#include <cctype>
#include <climits>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/net/invite_addresses.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;
using Binding = Setting::Binding;
using Kind = Setting::Kind;
using Texts = std::vector<std::string>;

constexpr auto kFixed = Setting::Trait::NeedsRestart;
constexpr auto kLive = Setting::Trait::Live;
constexpr std::int64_t kMillion = 1'000'000;
constexpr std::int64_t kDay = 86'400;

Binding on_off(bool& member) {
  return {Kind::Switch, [&member] { return TomlValue{member}; },
          [&member](const TomlValue& value) -> Result<> {
            member = std::get<bool>(value);
            return {};
          }};
}

Binding number(std::function<TomlValue()> get, std::function<void(std::int64_t)> store,
               std::int64_t low, std::int64_t high) {
  return {Kind::Number, std::move(get),
          [low, high, put = std::move(store)](const TomlValue& value) -> Result<> {
            const auto whole = std::get<std::int64_t>(value);
            if (whole < low || whole > high) {
              return fail("'" + std::to_string(whole) + "' is not a whole number from " +
                          std::to_string(low) + " to " + std::to_string(high));
            }
            put(whole);
            return {};
          }};
}

template <typename T>
Binding number(T& member, std::int64_t low, std::int64_t high) {
  return number([&member] { return TomlValue{static_cast<std::int64_t>(member)}; },
                [&member](std::int64_t whole) { member = static_cast<T>(whole); }, low, high);
}

template <typename T>
Binding number(std::optional<T>& member, std::int64_t low, std::int64_t high) {
  Binding binding =
      number([&member] { return member ? TomlValue{std::int64_t{*member}} : TomlValue{}; },
             [&member](std::int64_t whole) { member = static_cast<T>(whole); }, low, high);
  binding.set = [&member, set = binding.set](const TomlValue& value) -> Result<> {
    if (!std::holds_alternative<std::monostate>(value)) return set(value);
    member.reset();
    return {};
  };
  return binding;
}

// `tidy` refuses a text, or gives it in its usual form.
Binding text(std::string& member, Result<std::string> (*tidy)(const std::string&) = nullptr) {
  return {Kind::Text, [&member] { return TomlValue{member}; },
          [&member, tidy](const TomlValue& value) -> Result<> {
            const auto& typed = std::get<std::string>(value);
            const auto tidied = tidy != nullptr ? tidy(typed) : typed;
            if (!tidied) return fail(tidied.error());
            member = *tidied;
            return {};
          }};
}

Binding path(std::optional<fs::path>& member) {
  return {Kind::Path, [&member] { return TomlValue{member.value_or("").string()}; },
          [&member](const TomlValue& value) -> Result<> {
            const auto& name = std::get<std::string>(value);
            member = name.empty() ? std::nullopt : std::optional<fs::path>{name};
            return {};
          }};
}

Binding paths(std::vector<fs::path>& member) {
  return {Kind::Paths, [&member] { return TomlValue{Texts(member.begin(), member.end())}; },
          [&member](const TomlValue& value) -> Result<> {
            member.assign(std::get<Texts>(value).begin(), std::get<Texts>(value).end());
            return {};
          }};
}

Result<std::string> ip_address(const std::string& typed) {
  const std::string address = folded(typed);
  if (parse_ip_address(address)) return address;
  return fail(authoring::quote(typed) + " is not an IPv4 address");
}

Result<std::string> public_addresses(const std::string& typed) {
  if (trimmed(typed).empty()) return std::string{};
  return parse_public_addresses(typed).map([&](const auto&) { return folded(typed); });
}

Result<std::string> log_format(const std::string& typed) {
  const std::string word = folded(typed);
  if (word == "text" || word == "json") return word;
  return fail(authoring::quote(typed) + " is not one of text|json");
}

std::string comment(const std::string& words) {
  constexpr std::size_t kWidth = 100;
  std::string lines;
  std::string line = "#";
  for (const std::string_view word : authoring::split(words, " ")) {
    if (line.size() + 1 + word.size() > kWidth) lines += std::exchange(line, "#") + "\n";
    line.append(" ").append(word);
  }
  return lines + line + "\n";
}

}  // namespace

std::string Setting::flag() const {
  std::string name = "--" + key;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string Setting::variable() const {
  std::string name{kVariablePrefix};
  for (const char letter : key) name += static_cast<char>(std::toupper(letter));
  return name;
}

std::vector<Setting> settings_of(Config& config) {
  ServerOptions& server = config.server;
  Limits& limits = server.limits;
  return {
      {"name", "TEXT", text(server.name), kLive,
       "What the server is called, on the LAN and to those who join by its address", "Players"},
      {"message", "TEXT", text(server.message), kLive, "Shown beside its name"},
      {"password", "TEXT", text(server.password), Setting::Trait::Secret,
       "Asked of every player, unless it is empty. It has no flag, which other users could read"},
      {"password_file", "FILE", path(config.password_file), kLive,
       "A file that holds the server's password"},
      {"world", "DIR|MAP", path(config.world), kFixed,
       "The world to play, reloaded when edited. Without one, the city"},
      {"more_worlds", "DIR,DIR", paths(config.more_worlds), kFixed,
       "Other worlds that a new room may choose"},

      {"bind", "ADDR", text(server.bind, ip_address), kFixed, "The IPv4 address to listen on",
       "Network"},
      {"port", "N", number(server.port, 0, UINT16_MAX), kFixed,
       "The UDP port. 0 picks a free one, and stores nothing unless a data folder is named"},
      {"public_address", "HOST[:PORT]", text(config.public_address, public_addresses), kLive,
       "What invites hold in place of this machine's addresses. Commas separate several"},
      {"lan", "", on_off(config.answers_lan), kFixed,
       "Answer games that search the LAN, unless bound to loopback"},
      {"upnp", "", on_off(config.uses_upnp), kFixed,
       "Ask the router to forward the port while the server runs"},
      {"upnp_lease_seconds", "SECONDS", number(config.upnp_lease, 2, 7 * kDay), kFixed,
       "How long the router goes on forwarding if the server is killed"},

      {"data_dir", "DIR", path(server.data_dir), kFixed,
       "Where saves, bans, held seats and its identity are kept. Without one, the XDG data folder",
       "Storage"},
      {"ephemeral", "", on_off(config.is_ephemeral), kFixed, "Store nothing"},
      {"record", "DIR", path(config.record), kFixed, "Save a replay of each room in this folder"},
      {"max_record_mib", "N", number(config.max_record_mib, 1, 100 * kMillion), kFixed,
       "Recording stops while the replays in that folder take this many MiB. None is deleted"},
      {"accept_offered_saves", "", on_off(server.accepts_offered_saves), kLive,
       "Let a seated player put their own copy in the place of their room's save"},
      {"expire_saves_after_days", "N", number(server.expire_saves_after_days, 1, 36'500), kLive,
       "Delete a save that has not been played for this long. Without it, none is deleted"},

      {"max_rooms", "N", number(server.max_rooms, 1, kMostRooms), kFixed,
       "How many rooms may be open", "Limits"},
      {"max_per_address", "N", number(server.max_per_address, 1, kMostRooms * kSeats), kFixed,
       "How many seats, played or held, one IP address may have"},
      {"max_spare_connections", "N", number(limits.spare_connections, 0, kMostRooms), kLive,
       "Connections from one address, beyond its seats"},
      {"max_attempts_per_minute", "N", number(limits.attempts_per_minute, 0, kMillion), kLive,
       "New connections from one address, beyond its seats"},
      {"max_guesses_per_minute", "N", number(limits.guesses_per_minute, 1, kMillion), kLive,
       "Wrong passwords and room secrets from one address"},
      {"max_half_open", "N", number(limits.half_open, 1, kMillion), kLive,
       "Connections that have not finished their handshake, in all"},
      {"max_packet_bytes", "N",
       number(limits.packet_bytes, kLeastPacketBytes, kMaxServerPacketBytes), kLive,
       "The longest packet that a client may send"},
      {"max_packets_per_second", "N",
       number(limits.packets_per_second, kLeastPacketsPerSecond, kMillion), kLive,
       "Packets from one client. A player sends up to 120"},
      {"max_name_bytes", "N", number(limits.name_bytes, 0, kMaxPlayerNameBytes), kLive,
       "The longest name that a player may have"},
      {"max_saved_rooms", "N", number(limits.saved_rooms, 0, kMostSavedRooms), kLive,
       "How many rooms may have a save"},
      {"max_saved_rooms_per_address", "N",
       number(limits.saved_rooms_per_address, 0, kMostSavedRooms), kLive,
       "How many of those may have been begun from one IP address"},
      {"max_offered_save_bytes", "N", number(limits.offered_save_bytes, 0, kMostOfferedSaveBytes),
       kLive, "The largest save that a player may offer"},

      {"admin_socket", "FILE", path(config.admin_socket), kFixed,
       "Where 'handfast-server admin' connects. Without one, admin.sock in the data folder",
       "Watching"},
      {"metrics_port", "N", number(config.metrics_port, 0, UINT16_MAX), kFixed,
       "Serve /metrics and /health on this TCP port. 0 picks a free one"},
      {"metrics_bind", "ADDR", text(config.metrics_bind, ip_address), kFixed,
       "The IPv4 address for that port, which asks for no password"},
      {"log_format", "text|json", text(config.log_format, log_format), kFixed,
       "How lines are written to stderr: as text, or as json"},

      {"agones", "", on_off(config.uses_agones), kFixed, "Report to an Agones sidecar", "Agones"},
      {"agones_join_seconds", "N", number(config.agones_join_seconds, 1, kDay), kFixed,
       "How long an allocated room waits for its first player"},
      {"agones_idle_seconds", "N", number(config.agones_idle_seconds, 1, kDay), kFixed,
       "How long an allocated server stays empty before it retires"},
      {"agones_drain_seconds", "N", number(config.agones_drain_seconds, 0, kDay), kFixed,
       "How long rooms may play on after SIGTERM"},

      {"stepped", "", on_off(config.is_stepped), kFixed,
       "Time moves only when the admin socket says 'step'", "Tests"},
      {"exit_with", "PID", number(config.exit_with, 1, INT_MAX), kFixed,
       "Stop when this process has ended"},
  };
}

std::string write_config(Config config) {
  std::string file =
      comment(
          "Settings for handfast-server, which reads the file that --config names. The environment "
          "overrides it, and flags override both: max_rooms is also HANDFAST_SERVER_MAX_ROOMS and "
          "--max-rooms. Relative paths start at this file's folder. A reload applies the settings "
          "marked 'live'.") +
      "version = " + std::to_string(kConfigVersion) + "\n";
  for (const Setting& setting : settings_of(config)) {
    if (!setting.heading.empty()) file += "\n## " + setting.heading + "\n";
    file += "\n" + comment(setting.help + (setting.trait == kFixed ? "." : ". (live)"));
    const TomlEntry entry{"", setting.key, setting.binding.get()};
    if (setting.trait == Setting::Trait::Secret && !std::get<std::string>(entry.value).empty()) {
      file += "# " + setting.key + " is set, and not shown\n";
    } else if (std::holds_alternative<std::monostate>(entry.value)) {
      file += "# " + setting.key + " = " + setting.word + "\n";
    } else {
      file += write_toml({&entry, 1});
    }
  }
  return file;
}

}  // namespace handfast
