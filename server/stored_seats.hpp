#pragma once

#include <filesystem>
#include <future>
#include <string>
#include <utility>
#include <vector>

#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/net/keys.hpp"
#include "common/sim/input.hpp"
#include "server/log.hpp"

namespace handfast {

struct StoredSeat {
  std::string room;
  std::string checkpoint;
  Seat seat = 0;
  Key token_digest{};
  Micros time_left = 0;
  bool takes_strangers = false;  // its room does
};

// The file that lets players have their seats back after the server restarts.
class SeatFile {
 public:
  SeatFile(std::filesystem::path path, Log log) : path_{std::move(path)}, log_{std::move(log)} {}

  // The time since the file was written counts against each hold.
  [[nodiscard]] Result<std::vector<StoredSeat>> read() const;

  // Writes on another thread, after any earlier write. A failure is logged and play goes on.
  void write(const std::vector<StoredSeat>& seats);
  [[nodiscard]] bool is_writing() const;

 private:
  std::filesystem::path path_;
  Log log_;
  std::future<void> writing_;  // waits when it is destroyed
};

}  // namespace handfast
