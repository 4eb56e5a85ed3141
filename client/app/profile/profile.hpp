#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "client/app/profile/recent_games.hpp"
#include "client/app/profile/settings_file.hpp"
#include "client/app/trial/records.hpp"
#include "common/base/time.hpp"
#include "common/saves/save_store.hpp"

namespace handfast::app {

struct UserFolders {
  std::optional<std::filesystem::path> config;
  std::optional<std::filesystem::path> data;

  // None for a route or --frames, which must neither read nor change what is the user's.
  [[nodiscard]] static UserFolders for_run(const Options& options);
};

// All that is kept for the person at this machine. Without folders, it keeps nothing. Whatever goes
// wrong is told on stderr, and through take_news() or a page's problem.
class Profile {
 public:
  // A slider that is being dragged is not written at each step.
  static constexpr Micros kSettlesFor = kMicrosPerSecond / 2;

  explicit Profile(const UserFolders& folders = {});
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  [[nodiscard]] Settings& settings() { return settings_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  // Saves the settings once they have stopped changing.
  void update(Micros now);
  // Empty if there is none.
  [[nodiscard]] std::string settings_problem() const;
  [[nodiscard]] bool has_broken_settings() const { return file_ && file_->is_broken(); }
  void start_settings_afresh();

  [[nodiscard]] const std::optional<std::filesystem::path>& data_folder() const { return data_; }
  // Null without a data folder. It must not outlive the profile.
  [[nodiscard]] Result<std::shared_ptr<SaveStore>> saves();

  // The latest first. It includes saves that the list has lost, if their world can be found.
  [[nodiscard]] std::vector<RecentGame> recent_games();
  void note(const RecentGame& game);
  // Erases its save too.
  [[nodiscard]] Result<> forget(const RecentGame& game);

  // They must not outlive the profile.
  [[nodiscard]] Records records(const std::string& world);

  // Any thread may call these.
  void report(const std::string& line);
  [[nodiscard]] std::vector<std::string> take_news();

 private:
  void save_settings();
  [[nodiscard]] RecentGames games_file() const { return RecentGames{*data_ / "games.toml"}; }

  std::mutex news_mutex_;
  std::vector<std::string> news_;
  std::optional<std::filesystem::path> data_;
  std::optional<SettingsFile> file_;
  Settings settings_;
  Settings last_seen_;
  std::optional<Micros> changed_at_;
  std::string unsaved_because_;
  std::shared_ptr<SaveStore> saves_;  // last, since it reports until it is gone
};

}  // namespace handfast::app
