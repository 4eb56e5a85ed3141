#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "server/edition.hpp"

namespace handfast {

// Compiles and packs a world on a thread of its own: at first, and whenever its files change.
class WorldWatcher {
 public:
  struct Compiled {
    Result<Edition> edition;  // the error is the first fault
    std::vector<std::string> warnings;
  };

  explicit WorldWatcher(const std::filesystem::path& dir_or_map);
  // Waits for a compile that has begun.
  ~WorldWatcher();

  // Whether or not the files seem to have changed.
  void compile_afresh() { is_asked_ = true; }
  // The newest that has not been taken. It never blocks.
  [[nodiscard]] std::optional<Compiled> take();

 private:
  void watch(const std::filesystem::path& dir_or_map);
  // False if it is time to stop.
  bool pause(Micros length);

  std::atomic<bool> is_asked_{false};
  std::mutex mutex_;  // guards the two below
  std::optional<Compiled> newest_;
  bool is_stopping_ = false;
  std::condition_variable stopped_;
  std::thread thread_;
};

}  // namespace handfast
