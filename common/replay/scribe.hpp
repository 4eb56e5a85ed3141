#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "common/os/growing_file.hpp"
#include "common/os/spool.hpp"
#include "common/replay/framing.hpp"

namespace handfast::replay {

// Told once for each file why its recording stopped. It may be called on any thread.
using Complain = std::function<void(const Error& error)>;

struct ScribeLimits {
  std::size_t file_bytes = kMaxFileBytes;
  // Ten seconds of the fullest server.
  std::size_t waiting_records = 20'000;
};

// Writes replay files on a thread of its own, so that no tick waits for a disk.
class Scribe {
 public:
  // One file. Unless `file` is given, it is created with the first record.
  struct Scroll {
    std::filesystem::path path;
    std::optional<os::GrowingFile> file;
    std::atomic<bool> has_failed{false};
  };

  explicit Scribe(Complain complain, ScribeLimits limits = {});
  // Writes all that is waiting.
  ~Scribe();

  // Once a record has failed, no later one is written, so a file never has a hole.
  void append(const std::shared_ptr<Scroll>& scroll, std::shared_ptr<const os::Spool> record);

 private:
  struct Job {
    std::shared_ptr<Scroll> scroll;
    std::shared_ptr<const os::Spool> record;
  };

  void work();
  [[nodiscard]] std::optional<Job> take_job();
  [[nodiscard]] Result<> write(Scroll& scroll, ByteView record) const;
  void give_up(Scroll& scroll, const Error& error) const;

  Complain complain_;
  ScribeLimits limits_;
  std::mutex mutex_;  // guards the two below
  std::deque<Job> jobs_;
  bool is_closing_ = false;
  std::condition_variable changed_;
  std::thread thread_;
};

}  // namespace handfast::replay
