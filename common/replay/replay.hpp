#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <vector>

#include "common/os/spool.hpp"
#include "common/replay/records.hpp"

namespace handfast::replay {

// A copy of a replay file, with every checksum checked. It has at least one frame. Frames are
// counted from 0 through the whole file, since ticks skip at an outage and start again in a new
// game.
class Replay {
 public:
  struct Chapter {
    std::size_t first_frame = 0;
    // For read_stage() and read_chapter(). They last as long as the replay.
    ByteView stage;
    ByteView record;
    Epoch epoch = 0;
  };

  // Its errors name the path.
  [[nodiscard]] static Result<Replay> load(const std::filesystem::path& path);
  [[nodiscard]] static Result<Replay> parse(Bytes file);

  Replay(Replay&&) = default;
  Replay& operator=(Replay&&) = default;

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }
  [[nodiscard]] const std::vector<Chapter>& chapters() const { return chapters_; }
  [[nodiscard]] const Chapter& chapter_with(std::size_t frame) const;
  // What has been read of a long one leaves memory, until it is read again.
  void rest() const { file_->rest(); }

 private:
  Replay() = default;

  std::unique_ptr<const os::Spool> file_;
  std::vector<Chapter> chapters_;
  std::size_t frames_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace handfast::replay
