#include "common/replay/scribe.hpp"

#include <string>
#include <utility>

namespace handfast::replay {

Scribe::Scribe(Complain complain, ScribeLimits limits)
    : complain_{std::move(complain)}, limits_{limits}, thread_{[this] { work(); }} {}

Scribe::~Scribe() {
  {
    const std::lock_guard lock{mutex_};
    is_closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Scribe::append(const std::shared_ptr<Scroll>& scroll,
                    std::shared_ptr<const os::Spool> record) {
  if (scroll->has_failed) return;
  std::unique_lock lock{mutex_};
  const bool has_room = jobs_.size() < limits_.waiting_records;
  if (has_room) jobs_.push_back({scroll, std::move(record)});
  lock.unlock();
  changed_.notify_one();
  if (!has_room) give_up(*scroll, {"the disk is too slow for " + scroll->path.string()});
}

void Scribe::work() {
  while (const auto job = take_job()) {
    Scroll& scroll = *job->scroll;
    if (scroll.has_failed) continue;
    if (const auto written = write(scroll, job->record->view()); !written) {
      give_up(scroll, written.error());
    }
    job->record->rest();
  }
}

std::optional<Scribe::Job> Scribe::take_job() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return is_closing_ || !jobs_.empty(); });
  if (jobs_.empty()) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

Result<> Scribe::write(Scroll& scroll, ByteView record) const {
  if (!scroll.file) {
    auto file = os::GrowingFile::create(scroll.path);
    if (!file) return fail(file.error());
    scroll.file = std::move(*file);
  }
  if (scroll.file->size() == 0) {
    if (auto begun = scroll.file->append(preamble()); !begun) return begun;
  }
  if (scroll.file->size() + record.size() > limits_.file_bytes) {
    return fail(scroll.path.string() + " has reached its limit of " +
                std::to_string(limits_.file_bytes) + " bytes");
  }
  return scroll.file->append(record);
}

void Scribe::give_up(Scroll& scroll, const Error& error) const {
  if (!scroll.has_failed.exchange(true)) complain_({"recording stopped: " + error.message});
}

}  // namespace handfast::replay
