#include "client/editor/panels/palette_backup.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "common/os/folders.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

Result<fs::path> backup_folder() {
  return os::data_folder().map([](const fs::path& data) { return data / "recovery" / "palettes"; });
}

Result<std::unique_ptr<os::FileLock>> try_lock(const fs::path& file) {
  return os::FileLock::try_lock(file.string() + ".lock");
}

}  // namespace

Result<PaletteBackup::Ptr> PaletteBackup::create() {
  const Result<fs::path> folder = backup_folder();
  if (!folder) return fail(folder.error());
  for (int number = 1;; ++number) {
    const fs::path file = *folder / (std::to_string(number) + edit::kPaletteEnding);
    auto lock = try_lock(file);
    if (!lock) return fail(lock.error());
    if (std::error_code ignored; !*lock || fs::exists(file, ignored)) continue;
    return std::make_unique<PaletteBackup>(file, std::move(*lock));
  }
}

std::vector<PaletteBackup::Ptr> PaletteBackup::left_behind() {
  std::vector<Ptr> backups;
  const Result<fs::path> folder = backup_folder();
  if (!folder) return backups;
  for (const fs::path& file : edit::palettes_in(*folder)) {
    auto lock = try_lock(file);
    // Its editor may have removed it and let go since the folder was listed.
    if (std::error_code ignored; !lock || !*lock || !fs::exists(file, ignored)) continue;
    backups.push_back(std::make_unique<PaletteBackup>(file, std::move(*lock)));
  }
  return backups;
}

PaletteBackup::PaletteBackup(fs::path file, std::unique_ptr<os::FileLock> lock)
    : file_{std::move(file)}, lock_{std::move(lock)} {}

void PaletteBackup::keep(int edits, const edit::Palette& palette) {
  written_.want(
      edits, [&] { return [palette, file = file_] { return edit::save_palette(palette, file); }; });
}

Result<> PaletteBackup::keep_now(int edits, const edit::Palette& palette) {
  written_.collect();
  return holds(edits) ? Result<>{} : edit::save_palette(palette, file_);
}

void PaletteBackup::remove() {
  written_.collect();
  std::error_code ignored;
  fs::remove(file_, ignored);
}

}  // namespace handfast::editor
