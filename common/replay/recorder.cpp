#include "common/replay/recorder.hpp"

#include <algorithm>
#include <utility>

namespace handfast::replay {
namespace {

bool are_equal(const Stage& one, const Stage& other) {
  if (!one || one == other) return one == other;
  const bool equal = std::ranges::equal(one->view(), other->view());
  one->rest();
  other->rest();
  return equal;
}

}  // namespace

Stage stage_of(const Pack& pack) { return std::make_shared<const os::Spool>(write_stage(pack)); }

Recorder::Recorder(Scribe& scribe, const std::filesystem::path& path) : scribe_{scribe} {
  scroll_->path = path;
}

Recorder::Recorder(Scribe& scribe, os::GrowingFile file) : Recorder{scribe, file.path()} {
  scroll_->file = std::move(file);
}

Recorder::~Recorder() { end_chapter(); }

void Recorder::set_stage(Stage stage, Epoch epoch) {
  const bool is_same = are_equal(stage_, stage);
  if (!is_same || epoch != epoch_) end_chapter();
  epoch_ = epoch;
  if (is_same) return;
  stage_ = std::move(stage);
  is_stage_written_ = false;
}

void Recorder::add(const State& state, const std::optional<TickInputs>& inputs,
                   std::span<const Event> events) {
  if (scroll_->has_failed) return;
  if (!chapter_.empty() && state.tick != chapter_.back().tick + 1) end_chapter();
  chapter_.push_back({state.tick, facts_of(state), inputs, {events.begin(), events.end()}});
  if (chapter_.size() == kMaxChapterFrames) end_chapter();
}

void Recorder::end_chapter() {
  if (chapter_.empty()) return;
  if (!std::exchange(is_stage_written_, true)) scribe_.append(scroll_, stage_);
  scribe_.append(scroll_, std::make_shared<const os::Spool>(write_chapter(chapter_, epoch_)));
  chapter_.clear();
}

}  // namespace handfast::replay
