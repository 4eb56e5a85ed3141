#include "common/replay/replay.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/os/files.hpp"
#include "common/replay/framing.hpp"

namespace handfast::replay {

Result<Replay> Replay::load(const std::filesystem::path& path) {
  auto file = os::read_file(path, kMaxFileBytes);
  if (!file) return fail(file.error());
  return parse(std::move(*file)).map_error([&](const Error& error) {
    return Error{"cannot play " + path.string() + ": " + error.message};
  });
}

Result<Replay> Replay::parse(Bytes file) {
  Replay replay;
  replay.file_ = std::make_unique<const os::Spool>(std::move(file));
  const auto records = split_records(replay.file_->view());
  if (!records) return fail(records.error());
  replay.is_cut_short_ = records->is_cut_short;

  ByteView stage;
  for (const ByteView record : records->whole) {
    const auto outline = outline_of(record);
    if (!outline) return fail(outline.error());
    if (outline->is_stage) {
      stage = record;
      continue;
    }
    if (stage.empty()) return fail("it has no world");
    replay.chapters_.push_back({replay.frames_, stage, record, outline->epoch});
    replay.frames_ += outline->frames;
  }
  if (replay.frames_ == 0) return fail("it ends before its first tick");
  replay.rest();
  return replay;
}

const Replay::Chapter& Replay::chapter_with(std::size_t frame) const {
  return *std::prev(std::ranges::upper_bound(chapters_, frame, {}, &Chapter::first_frame));
}

}  // namespace handfast::replay
