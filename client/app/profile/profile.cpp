#include "client/app/profile/profile.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "client/app/profile/catalogue.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/folders.hpp"

namespace handfast::app {
namespace {

// The latest game of a save stands for it. If that was joined, the save is a guest's copy, which
// can be hosted from here. The store knows better than the list where it stands, if a window was
// killed.
void merge(const SaveSummary& save, const Paths& worlds, std::vector<RecentGame>& games) {
  RecentGame saved{.world = save.world, .room = save.room};
  const auto here = std::ranges::find_if(
      games, [&](const RecentGame& listed) { return listed.is_same_game(saved); });
  const auto world = std::ranges::find_if(
      worlds, [&](const std::filesystem::path& path) { return path.stem() == save.world; });
  if (here == games.end() && world == worlds.end()) return;
  saved.source = here != games.end() ? here->source : world_source(*world);

  auto latest = std::ranges::find_if(games, [&](const RecentGame& listed) {
    return listed.world == save.world && listed.room == save.room;
  });
  if (latest == games.end()) {
    latest = games.insert(games.end(), saved);
  } else if (latest != here && here != games.end()) {
    games.erase(here);
  }
  latest->source = saved.source;
  latest->place = save.place;
  latest->played_at = std::max(latest->played_at, save.saved_at);
}

}  // namespace

UserFolders UserFolders::for_run(const Options& options) {
  UserFolders folders;
  if (options.frames || options.route) return folders;
  if (const auto config = os::config_folder()) folders.config = *config;
  if (const auto data = os::data_folder()) folders.data = *data;
  return folders;
}

Profile::Profile(const UserFolders& folders) : data_{folders.data} {
  if (!folders.config) return;
  file_.emplace(*folders.config / "settings.toml");
  last_seen_ = settings_ = file_->stored();
  for (const std::string& problem : file_->problems()) cli::report(kProgram, {problem});
}

Profile::~Profile() {
  if (changed_at_ || settings_ != last_seen_ || !unsaved_because_.empty()) save_settings();
}

void Profile::update(Micros now) {
  if (settings_ != last_seen_) {
    last_seen_ = settings_;
    changed_at_ = now;
  } else if (changed_at_ && now - *changed_at_ >= kSettlesFor) {
    save_settings();
  }
}

std::string Profile::settings_problem() const {
  if (!unsaved_because_.empty()) return unsaved_because_;
  if (!file_ || file_->problems().empty()) return "";
  const std::vector<std::string>& problems = file_->problems();
  if (problems.size() == 1) return problems.front();
  return problems.front() + " (and " + std::to_string(problems.size() - 1) + " more)";
}

void Profile::start_settings_afresh() {
  const auto kept = file_->start_afresh();
  report(kept ? "The old settings are kept in " + kept->string() : kept.error().message);
  if (kept) save_settings();
}

Result<std::shared_ptr<SaveStore>> Profile::saves() {
  if (saves_ || !data_) return saves_;
  // Apart from a dedicated server's, which would open each of them to whoever knew its name.
  auto opened =
      SaveStore::open(*data_ / "games", [this](const std::string& line) { report(line); });
  if (opened) saves_ = *opened;
  return opened;
}

std::vector<RecentGame> Profile::recent_games() {
  if (!data_) return {};
  const auto listed = games_file().list();
  if (!listed) report(listed.error().message);
  const auto saved = saves().and_then([](const auto& store) { return store->list(); });
  if (!saved) report(saved.error().message);

  std::vector<RecentGame> games = listed.value_or(std::vector<RecentGame>{});
  const Paths worlds = find_worlds(data_);
  for (const SaveSummary& save : saved.value_or(std::vector<SaveSummary>{})) {
    merge(save, worlds, games);
  }
  std::ranges::stable_sort(games, std::greater{}, &RecentGame::played_at);
  return games;
}

void Profile::note(const RecentGame& game) {
  if (!data_) return;
  if (const Result<> noted = games_file().note(game); !noted) {
    report("Continue will not list this game: " + noted.error().message);
  }
}

Result<> Profile::forget(const RecentGame& game) {
  if (game.address.empty() || !game.source.empty()) {
    auto erased = saves().and_then([&](const std::shared_ptr<SaveStore>& store) {
      return store->erase(game.world, game.room);
    });
    if (!erased) return erased;
    if (auto unlisted = games_file().forget({.world = game.world, .room = game.room}); !unlisted) {
      return unlisted;
    }
  }
  return games_file().forget(game);
}

Records Profile::records(const std::string& world) {
  return {data_, world, [this](const std::string& line) { report(line); }};
}

void Profile::report(const std::string& line) {
  const std::scoped_lock lock{news_mutex_};
  cli::report(kProgram, {line});
  news_.push_back(line);
}

std::vector<std::string> Profile::take_news() {
  const std::scoped_lock lock{news_mutex_};
  return std::exchange(news_, {});
}

void Profile::save_settings() {
  changed_at_.reset();
  last_seen_ = settings_;
  if (!file_) return;
  const Result<> saved = file_->save(settings_);
  const std::string why = saved ? "" : "Changes last until you quit: " + saved.error().message;
  if (std::exchange(unsaved_because_, why) != why && !saved) report(why);
}

}  // namespace handfast::app
