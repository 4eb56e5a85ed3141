#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "common/base/result.hpp"
#include "common/os/folder_locks.hpp"
#include "common/saves/save_file.hpp"

namespace handfast {

// Such as "pale-arch-417": one of 230,400.
[[nodiscard]] std::string random_room_name();

// The saved games of one folder, read and written on a thread of its own. Servers and windows may
// use a folder at once, each through its own store, but only one of them plays a game at a time.
// Any thread may call it.
class SaveStore {
 public:
  // Hears when saving fails or works again, and what a save has lost to an edit. It is called on
  // any thread.
  using Report = std::function<void(const std::string& line)>;

  static constexpr const char* kPlayedElsewhere =
      "it is being played in another window or on another server";

  // Games take the folder's other locks.
  static constexpr std::uint64_t kServerLock = 0;

  // Refuses a database that is damaged or newer. A folder that cannot be written is no reason to
  // refuse: games go on, and say that they are not being saved.
  [[nodiscard]] static Result<std::shared_ptr<SaveStore>> open(const std::filesystem::path& folder,
                                                               Report report);

  SaveStore(const std::filesystem::path& folder, Report report);
  // Writes what is waiting.
  ~SaveStore();

  [[nodiscard]] const Report& reporter() const { return report_; }

  // Rooms' saves so far. Each try of one that fails counts.
  [[nodiscard]] std::uint64_t written() const { return written_; }
  [[nodiscard]] std::uint64_t failed() const { return failed_; }

  // The rest wait for the disk, which takes a few milliseconds.
  // The newest first.
  [[nodiscard]] Result<std::vector<SaveSummary>> list();
  // Such as "pale-arch-417". No save has it, in any world.
  [[nodiscard]] Result<std::string> fresh_room_name();
  [[nodiscard]] Result<std::optional<Bytes>> read(const GameKey& key);
  // Into a folder that has no saves.
  [[nodiscard]] Result<> back_up(const std::filesystem::path& folder);
  // Both refuse a game that is being played.
  [[nodiscard]] Result<> replace(const GameKey& key, const Bytes& save, const std::string& place);
  [[nodiscard]] Result<> erase(const std::string& world, const std::string& room);
  // Reads and writes all that is waiting. An error says that something is still not saved.
  [[nodiscard]] Result<> flush();

 private:
  friend class SavedGame;

  using Found = Result<std::optional<Bytes>>;

  struct Game {
    bool is_played = true;
    std::optional<Found> stored;  // what the database holds, once it has been read
    std::optional<SaveFile::Write> unwritten;
    std::string trouble;
  };

  // None of these waits for the disk. The others need a claim.
  [[nodiscard]] Result<> claim(const GameKey& key);
  [[nodiscard]] std::optional<Found> find(const GameKey& key);
  void put(const GameKey& key, Bytes save, std::string place);
  [[nodiscard]] std::string trouble(const GameKey& key);
  void release(const GameKey& key);

  [[nodiscard]] Result<> while_unplayed(const GameKey& key, const std::string& verb,
                                        const std::function<Result<>()>& change);

  void hurry();
  void work();
  void read_claimed();
  [[nodiscard]] Found lock_and_read(const GameKey& key);
  void write_changed();
  void settle(SaveFile::Write write, const std::string& failure);
  void forget_released();
  [[nodiscard]] std::string in_file(const std::string& cause) const;

  SaveFile file_;
  Report report_;
  std::atomic<std::uint64_t> written_{0};
  std::atomic<std::uint64_t> failed_{0};
  // Only the thread uses these two.
  std::unique_ptr<os::FolderLocks> locks_;
  std::string last_failure_;

  std::mutex mutex_;  // guards those below, and is never held while the disk works
  std::condition_variable changed_;
  std::map<GameKey, Game> games_;
  std::uint64_t passes_begun_ = 0;
  std::uint64_t passes_ended_ = 0;
  bool is_hurried_ = false;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace handfast
