#include "client/app/profile/recent_games.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

#include "common/net/invite.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"
#include "common/sim/role_name.hpp"
#include "common/toml/toml_file.hpp"

namespace handfast::app {
namespace {

constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;

constexpr auto kModes = std::to_array<std::pair<Mode, const char*>>(
    {{Mode::Host, "host"}, {Mode::Join, "join"}, {Mode::Local, "couch"}, {Mode::Solo, "solo"}});

constexpr auto kTexts = std::to_array<std::pair<const char*, std::string RecentGame::*>>({
    {"world", &RecentGame::world},
    {"source", &RecentGame::source},
    {"address", &RecentGame::address},
    {"room", &RecentGame::room},
    {"partner", &RecentGame::partner},
    {"place", &RecentGame::place},
});

// A server's addresses may change from one invite to the next.
std::string server_of(const std::string& address) {
  const auto invite = read_invite(address);
  return invite && !invite->fingerprint.empty() ? invite->fingerprint : address;
}

void read_entry(const TomlEntry& entry, RecentGame& game) {
  const auto* number = std::get_if<std::int64_t>(&entry.value);
  if (number != nullptr && entry.key == "played_at") game.played_at = *number;
  const auto* text = std::get_if<std::string>(&entry.value);
  if (text == nullptr) return;
  for (const auto& [key, member] : kTexts) {
    if (entry.key == key) game.*member = printable(*text);
  }
  for (const auto& [mode, word] : kModes) {
    if (entry.key == "mode" && *text == word) game.mode = mode;
  }
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    if (entry.key == "role" && *text == role_name(role)) game.role = role;
  }
}

void add_entries(const RecentGame& game, const std::string& table, std::vector<TomlEntry>& to) {
  for (const auto& [mode, word] : kModes) {
    if (mode == game.mode) to.push_back({table, "mode", std::string{word}});
  }
  for (const auto& [key, member] : kTexts) {
    if (!(game.*member).empty()) to.push_back({table, key, printable(game.*member)});
  }
  if (game.role) to.push_back({table, "role", std::string{role_name(*game.role)}});
  to.push_back({table, "played_at", game.played_at});
}

}  // namespace

bool RecentGame::is_same_game(const RecentGame& game) const {
  if (room != game.room || server_of(address) != server_of(game.address)) return false;
  return !address.empty() || world == game.world;
}

Result<std::vector<RecentGame>> RecentGames::list() const {
  const auto file = TomlFile::read(path_, kMaxBytes, kVersion);
  if (!file) return fail(file.error());
  std::vector<RecentGame> games;
  std::string table;
  for (const TomlEntry& entry : file->entries) {
    if (entry.table.empty()) continue;
    if (std::exchange(table, entry.table) != entry.table) games.emplace_back();
    read_entry(entry, games.back());
  }
  std::erase_if(games, [](const RecentGame& game) { return game.room.empty(); });
  return games;
}

Result<> RecentGames::note(RecentGame game) const {
  auto games = list();
  if (!games) return fail(games.error());
  const auto known = std::ranges::find_if(
      *games, [&](const RecentGame& listed) { return listed.is_same_game(game); });
  if (known != games->end()) {
    if (game.partner.empty()) game.partner = known->partner;
    games->erase(known);
  }
  games->insert(games->begin(), std::move(game));
  games->resize(std::min(games->size(), kMostGames));
  return write(*games);
}

Result<> RecentGames::forget(const RecentGame& game) const {
  auto games = list();
  if (!games) return fail(games.error());
  std::erase_if(*games, [&](const RecentGame& listed) { return listed.is_same_game(game); });
  return write(*games);
}

Result<> RecentGames::write(const std::vector<RecentGame>& games) const {
  std::vector<TomlEntry> entries{{"", "version", kVersion}};
  int number = 0;
  for (const RecentGame& game : games) {
    add_entries(game, "game-" + std::to_string(++number), entries);
  }
  return os::write_text(path_, write_toml(entries), os::Access::OwnerOnly);
}

std::int64_t seconds_since_1970() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

std::string local_time(std::int64_t seconds, const char* format) {
  const auto moment = static_cast<std::time_t>(seconds);
  const std::tm* parts = std::localtime(&moment);
  std::array<char, 64> text{};
  if (parts == nullptr || std::strftime(text.data(), text.size(), format, parts) == 0) return "";
  return text.data();
}

std::string date_in_words(std::int64_t seconds, std::int64_t now) {
  constexpr std::int64_t kDay = 86'400;
  const std::string day = local_time(seconds, "%e %b %Y");
  if (day == local_time(now, "%e %b %Y")) return local_time(seconds, "Today %H:%M");
  if (day == local_time(now - kDay, "%e %b %Y")) return local_time(seconds, "Yesterday %H:%M");
  return day.substr(day.starts_with(' ') ? 1 : 0);
}

}  // namespace handfast::app
