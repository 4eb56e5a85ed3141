#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "common/base/result.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/invite.hpp"
#include "common/net/keys.hpp"
#include "server/log.hpp"

namespace handfast {

// The hash that is kept of a room's secret.
[[nodiscard]] Key lock_of(const std::string& room, const RoomSecret& secret);

// What a server knows of its rooms, running or not, without asking the disk. The private ones are
// also in a file, and in another is the address from which each saved one was begun.
class RoomBook {
 public:
  static constexpr const char* kFileName = "server-rooms";
  static constexpr const char* kFoundersFileName = "server-founders";

  struct Page {
    std::string world;
    std::optional<Key> lock;
    bool is_saved = false;
    std::int64_t saved_at = 0;  // in seconds since 1970; 0 until it has first closed
  };

  explicit RoomBook(Log log) : log_{std::move(log)} {}

  // From here on it is kept in that folder.
  [[nodiscard]] Result<> read(const std::filesystem::path& folder);
  // Once the saved rooms have been written in. Lines for any others are dropped.
  [[nodiscard]] Result<> read_founders();

  // A blank page for a name that is free.
  [[nodiscard]] Page page_of(const std::string& room) const;
  [[nodiscard]] bool has(const std::string& room) const { return pages_.contains(room); }
  [[nodiscard]] std::size_t saved_rooms() const { return saved_rooms_; }
  void write(const std::string& room, Page page);
  void erase(const std::string& room);
  // A saved room counts against that address until it is erased.
  void note_founder(const std::string& room, IpAddress address);
  [[nodiscard]] std::size_t founded_by(IpAddress address) const;

  // Writes what has changed, on another thread.
  void store();
  void try_again();
  // Waits for the disk.
  void flush();

 private:
  void take_outcome();

  Log log_;
  std::optional<std::filesystem::path> folder_;
  std::map<std::string, Page> pages_;
  std::size_t saved_rooms_ = 0;
  std::map<std::string, IpAddress> founders_;
  bool have_locks_changed_ = false;
  bool have_founders_changed_ = false;
  bool has_failed_ = false;
  std::string trouble_;            // the last that was logged
  std::future<Result<>> writing_;  // waits when it is destroyed
};

}  // namespace handfast
