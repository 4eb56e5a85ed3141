#include "client/editor/safekeeping.hpp"

#include <algorithm>
#include <string>
#include <system_error>
#include <vector>

#include "common/authoring/edit/recovery.hpp"
#include "common/base/counted.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

constexpr Micros kLookEvery = kMicrosPerSecond;

}  // namespace

Safekeeping::Safekeeping(Studio& studio) : studio_{studio}, looked_at_{os::now()} {
  const Result<fs::path> file = edit::recovery_file(studio.project);
  if (!studio.desk.attempt(file)) return;
  auto lock = os::FileLock::try_lock(file->string() + ".lock");
  if (!studio.desk.attempt(lock)) return;
  lock_ = std::move(*lock);
  if (!lock_) {
    studio.desk.dialogs.ask({"Open in another editor",
                             "You can edit it here too, but what you leave unsaved in this window "
                             "would not survive a crash.",
                             {{"OK"}}});
    return;
  }
  file_ = *file;
  recover();
}

Safekeeping::~Safekeeping() {
  kept_.collect();
  if (!file_) return;
  std::vector<edit::Project::Unsaved> work;
  if (!is_discarded_) work = studio_.project.unsaved_work();
  if (const Result<> kept = edit::keep_for_recovery(work, *file_); !kept) {
    cli::report("handfast-editor", kept.error());
  }
}

void Safekeeping::recover() {
  Dialogs& dialogs = studio_.desk.dialogs;
  const Result<bool> found = edit::recover(studio_.project, *file_);
  if (!found) {
    // It may still be mended by hand, so nothing is to be written over it.
    const fs::path aside = file_->string() + ".damaged";
    std::error_code error;
    fs::rename(*file_, aside, error);
    if (error) file_.reset();
    dialogs.ask(
        {"Unsaved work could not be read",
         as_sentence(found.error().message) + (error ? "" : "\nIt is now " + aside.string()),
         {{"OK"}}});
  } else if (*found) {
    const auto undo = [this]() -> Result<> {
      studio_.project.undo();
      return {};
    };
    dialogs.ask({"Unsaved work is back",
                 "The editor ended before your last edits were saved. They have been put back, and "
                 "the files are unchanged until you save.",
                 {{"Keep them"}, {"Discard them", undo}}});
  }
}

bool Safekeeping::update() {
  const bool is_news = kept_.has_news();
  if (studio_.project.in_gesture()) return false;
  kept_.want(version(), [this] {
    return [work = studio_.project.unsaved_work(), file = file_] {
      return file ? edit::keep_for_recovery(work, *file) : Result<>{};
    };
  });
  const Result<>& kept = kept_.value();
  if (!std::exchange(has_told_of_failure_, !kept) && !kept) {
    studio_.desk.refuse("unsaved work would not survive a crash: " + kept.error().message);
  }
  if (studio_.desk.dialogs.is_open() || os::now() - looked_at_ < kLookEvery) return is_news;
  return look_at_disk() || is_news;
}

Result<> Safekeeping::save() {
  studio_.project.end_gesture();
  if (!studio_.desk.dialogs.is_open()) look_at_disk();
  const Result<std::size_t> count = studio_.project.save();
  ++saves_;
  if (!count) return fail(count.error());
  studio_.desk.tell(*count == 0 ? "There was nothing to save."
                                : "Saved " + counted(*count, "file") + ".");
  return {};
}

bool Safekeeping::has_unsaved_work() {
  if (std::exchange(counted_, version()) != version()) {
    has_unsaved_work_ = !studio_.project.unsaved().empty();
  }
  return has_unsaved_work_;
}

bool Safekeeping::look_at_disk() {
  looked_at_ = os::now();
  const std::vector<fs::path> changed = studio_.project.changed_on_disk();
  if (changed.empty()) return false;
  const std::vector<fs::path> unsaved = studio_.project.unsaved();
  for (const fs::path& file : changed) {
    if (std::ranges::count(unsaved, file) > 0) {
      ask_about(file);
    } else if (studio_.desk.attempt(studio_.project.reload(file))) {
      studio_.desk.tell(file.filename().string() + " changed on disk, and has been read again.");
    }
  }
  return true;
}

void Safekeeping::ask_about(const fs::path& file) {
  const auto keep = [this, file]() -> Result<> {
    studio_.project.keep_mine(file);
    ++saves_;
    return {};
  };
  studio_.desk.dialogs.ask(
      {"Changed on disk",
       "Another program has changed " + file.filename().string() +
           ", and so have you. If you take the disk's, Undo brings yours back. If you keep yours, "
           "your next save replaces the disk's.",
       {{"Take the disk's", [this, file] { return studio_.project.reload(file); }},
        {"Keep mine", keep}}});
}

}  // namespace handfast::editor
