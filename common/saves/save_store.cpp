#include "common/saves/save_store.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "common/level/pack.hpp"
#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

// Changes that come within this of each other share a commit. It is also the pause between tries.
constexpr std::chrono::milliseconds kGathering{250};

constexpr const char* kChangedElsewhere = "something else has changed the save";

std::uint64_t lock_of(const GameKey& key) {
  const std::string name = key.world + '\n' + key.room;
  std::uint64_t number = 0;
  for (const std::uint8_t byte : hash_blob(Bytes{name.begin(), name.end()})) {
    number = number << 8U | byte;
  }
  return SaveStore::kServerLock + 1 + number % (os::FolderLocks::kCount - 1);
}

}  // namespace

std::string random_room_name() {
  constexpr std::array kMoods{"pale",   "quiet", "silver", "winding", "high",  "hidden",
                              "old",    "far",   "white",  "narrow",  "still", "misty",
                              "bright", "long",  "lost",   "cool"};
  constexpr std::array kPlaces{"arch", "dome",   "stair", "tower", "bridge", "lane",
                               "gate", "well",   "roof",  "court", "moon",   "lamp",
                               "wall", "square", "bell",  "garden"};
  const Key dice = random_key();
  const unsigned number = 100 + (dice[2] * 256U + dice[3]) % 900;
  return std::string{kMoods[dice[0] % kMoods.size()]} + "-" + kPlaces[dice[1] % kPlaces.size()] +
         "-" + std::to_string(number);
}

Result<std::shared_ptr<SaveStore>> SaveStore::open(const std::filesystem::path& folder,
                                                   Report report) {
  os::survive_file_size_limit();
  const SaveFile file{folder};
  if (const auto sound = file.check(); !sound) {
    return fail("cannot use " + file.path().string() + ": " + sound.error().message +
                "; it has been left as it is");
  }
  if (!report) report = [](const std::string& /*line*/) {};
  return std::make_shared<SaveStore>(folder, std::move(report));
}

SaveStore::SaveStore(const std::filesystem::path& folder, Report report)
    : file_{folder}, report_{std::move(report)}, thread_{[this] { work(); }} {}

SaveStore::~SaveStore() {
  {
    const std::scoped_lock lock{mutex_};
    is_closing_ = true;
    hurry();
  }
  thread_.join();
  for (const auto& [key, game] : games_) {
    report_("room '" + printable(key.room) + "' has lost its latest progress: " + game.trouble);
  }
}

Result<std::vector<SaveSummary>> SaveStore::list() {
  // What cannot be written has been reported, and the rest can still be listed.
  [[maybe_unused]] const Result<> flushed = flush();
  return file_.list().map_error([&](const Error& error) { return Error{in_file(error.message)}; });
}

Result<std::string> SaveStore::fresh_room_name() {
  return list().map([](const std::vector<SaveSummary>& saves) {
    std::string name = random_room_name();
    while (std::ranges::find(saves, name, &SaveSummary::room) != saves.end()) name += "-2";
    return name;
  });
}

Result<std::optional<Bytes>> SaveStore::read(const GameKey& key) {
  [[maybe_unused]] const Result<> flushed = flush();
  return file_.read(key).map_error(
      [&](const Error& error) { return Error{in_file(error.message)}; });
}

Result<> SaveStore::back_up(const std::filesystem::path& folder) {
  // When saving fails, a copy of the last sound saves is wanted all the more.
  [[maybe_unused]] const Result<> flushed = flush();
  return file_.copy_to(SaveFile{folder}).map_error([&](const Error& error) {
    return Error{"cannot back up to " + folder.string() + ": " + error.message};
  });
}

Result<> SaveStore::replace(const GameKey& key, const Bytes& save, const std::string& place) {
  std::array writes{
      SaveFile::Write{.key = key, .save = save, .place = place, .replaces_anything = true}};
  return while_unplayed(key, "replace", [&] { return file_.write(writes); });
}

Result<> SaveStore::erase(const std::string& world, const std::string& room) {
  const GameKey key{world, room};
  return while_unplayed(key, "erase", [&] { return file_.erase(key); });
}

Result<> SaveStore::while_unplayed(const GameKey& key, const std::string& verb,
                                   const std::function<Result<>()>& change) {
  [[maybe_unused]] const Result<> flushed = flush();  // lets go of a game that has just ended
  const auto locks = os::FolderLocks::open(file_.path().parent_path());
  if (!locks) return fail(locks.error());
  if (!(*locks)->try_take(lock_of(key)).value_or(true)) {
    return fail("cannot " + verb + " '" + printable(key.room) + "': it is being played");
  }
  return change().map_error([&](const Error& error) { return Error{in_file(error.message)}; });
}

Result<> SaveStore::flush() {
  std::unique_lock lock{mutex_};
  const std::uint64_t next_pass = passes_begun_ + 1;
  hurry();
  changed_.wait(lock, [&] { return passes_ended_ >= next_pass; });
  for (const auto& [key, game] : games_) {
    if (!game.trouble.empty()) return fail("cannot save to " + in_file(game.trouble));
  }
  return {};
}

Result<> SaveStore::claim(const GameKey& key) {
  const std::scoped_lock lock{mutex_};
  const auto [entry, is_new] = games_.try_emplace(key);
  Game& game = entry->second;
  if (!is_new && std::exchange(game.is_played, true)) return fail(kPlayedElsewhere);
  if (game.stored && !*game.stored) game.stored.reset();
  hurry();
  return {};
}

std::optional<SaveStore::Found> SaveStore::find(const GameKey& key) {
  const std::scoped_lock lock{mutex_};
  const Game& game = games_.at(key);
  if (game.unwritten) return Found{game.unwritten->save};
  return game.stored;
}

void SaveStore::put(const GameKey& key, Bytes save, std::string place) {
  const std::scoped_lock lock{mutex_};
  games_.at(key).unwritten = SaveFile::Write{key, std::move(save), std::move(place)};
  changed_.notify_all();
}

std::string SaveStore::trouble(const GameKey& key) {
  const std::scoped_lock lock{mutex_};
  return games_.at(key).trouble;
}

// The game stays, and so does its lock, until its last save is written.
void SaveStore::release(const GameKey& key) {
  const std::scoped_lock lock{mutex_};
  games_.at(key).is_played = false;
  hurry();
}

void SaveStore::hurry() {
  is_hurried_ = true;
  changed_.notify_all();
}

void SaveStore::work() {
  const auto is_unwritten = [](const auto& row) { return row.second.unwritten.has_value(); };
  std::unique_lock lock{mutex_};
  for (bool is_last = false; !is_last;) {
    changed_.wait(lock, [&] { return is_hurried_ || std::ranges::any_of(games_, is_unwritten); });
    changed_.wait_for(lock, kGathering, [&] { return is_hurried_; });
    is_hurried_ = false;
    is_last = is_closing_;
    ++passes_begun_;
    lock.unlock();
    read_claimed();
    write_changed();
    lock.lock();
    forget_released();
    ++passes_ended_;
    changed_.notify_all();
  }
}

void SaveStore::read_claimed() {
  std::vector<GameKey> unread;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [key, game] : games_) {
      if (!game.stored) unread.push_back(key);
    }
  }
  for (const GameKey& key : unread) {
    Found found = lock_and_read(key);
    const std::scoped_lock lock{mutex_};
    games_.at(key).stored = std::move(found);
  }
}

// Where locks cannot be had, play goes on: a write still replaces only the row that was read.
SaveStore::Found SaveStore::lock_and_read(const GameKey& key) {
  if (!locks_) locks_ = os::FolderLocks::open(file_.path().parent_path()).value_or(nullptr);
  if (locks_ && !locks_->try_take(lock_of(key)).value_or(true)) return fail(kPlayedElsewhere);
  return file_.read(key);
}

void SaveStore::write_changed() {
  std::vector<SaveFile::Write> writes;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [key, game] : games_) {
      if (!game.unwritten) continue;
      writes.push_back(*game.unwritten);
      writes.back().replaces = game.stored->value().value_or(Bytes{});
    }
  }
  if (writes.empty()) return;

  const auto written = file_.write(writes);
  const std::string failure = written ? "" : written.error().message;
  if (std::exchange(last_failure_, failure) != failure) {
    report_(written ? "saving works again"
                    : "cannot save to " + in_file(failure) +
                          "; the last save is kept, and play goes on");
  }
  for (SaveFile::Write& write : writes) settle(std::move(write), failure);
}

void SaveStore::settle(SaveFile::Write write, const std::string& failure) {
  // A commit can fail after it has taken effect, in flushing the folder. The next must not take
  // that row for another program's.
  const bool is_there = !failure.empty() && write.is_done &&
                        file_.read(write.key).value_or(std::nullopt) == write.save;
  std::unique_lock lock{mutex_};
  Game& game = games_.at(write.key);
  if (!failure.empty()) {
    ++failed_;
    game.trouble = failure;
    if (is_there) game.stored = Found{std::move(write.save)};
  } else if (write.is_done) {
    ++written_;
    game.trouble.clear();
    if (game.unwritten->save == write.save) game.unwritten.reset();
    game.stored = Found{std::move(write.save)};
  } else {
    ++failed_;
    game.unwritten.reset();  // trying again would not help
    if (std::exchange(game.trouble, kChangedElsewhere) == kChangedElsewhere) return;
    lock.unlock();
    report_("cannot save room '" + printable(write.key.room) + "' to " +
            in_file(kChangedElsewhere));
  }
}

void SaveStore::forget_released() {
  std::erase_if(games_, [&](const auto& row) {
    const bool is_over = !row.second.is_played && !row.second.unwritten;
    if (is_over && locks_) locks_->release(lock_of(row.first));
    return is_over;
  });
}

std::string SaveStore::in_file(const std::string& cause) const {
  return file_.path().string() + ": " + cause;
}

}  // namespace handfast
