#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/app/options.hpp"
#include "common/base/result.hpp"

namespace handfast::app {

// How to get back into a game, and how to tell it from the others. Its progress is in a save.
struct RecentGame {
  Mode mode = Mode::Solo;
  std::string world;    // its name
  std::string source;   // where that world is, if the save is here: see world_path()
  std::string address;  // or an invite, for one that was joined
  std::string room;
  std::optional<Role> role;
  std::string partner;
  std::string place;
  std::int64_t played_at = 0;  // in seconds since 1970

  // A game that runs here stays the same one, whether it is hosted, shared or played alone.
  [[nodiscard]] bool is_same_game(const RecentGame& game) const;

  bool operator==(const RecentGame&) const = default;
};

// The list behind Continue. Each call goes to the file, so several windows can share it.
class RecentGames {
 public:
  static constexpr std::int64_t kVersion = 1;
  static constexpr std::size_t kMostGames = 500;  // older ones leave the list, and keep their saves

  explicit RecentGames(std::filesystem::path path) : path_{std::move(path)} {}

  // The latest first.
  [[nodiscard]] Result<std::vector<RecentGame>> list() const;
  // A game without a partner keeps the one that it had.
  [[nodiscard]] Result<> note(RecentGame game) const;
  [[nodiscard]] Result<> forget(const RecentGame& game) const;

 private:
  [[nodiscard]] Result<> write(const std::vector<RecentGame>& games) const;

  std::filesystem::path path_;
};

[[nodiscard]] std::int64_t seconds_since_1970();
// In local time, by std::strftime's `format`.
[[nodiscard]] std::string local_time(std::int64_t seconds, const char* format);
// Such as "Today 21:40" or "3 Dec 2026".
[[nodiscard]] std::string date_in_words(std::int64_t seconds, std::int64_t now);

}  // namespace handfast::app
