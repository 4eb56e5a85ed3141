#include "common/authoring/format.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiled/endings.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/os/files.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

bool is_tiled_file(const fs::path& file) {
  constexpr auto kOtherEndings = std::to_array<std::string_view>({".tsx", ".tx", ".tsj", ".tj"});
  const std::string ending = name_key(file.extension().string());
  if (ending != ".json") {
    return tiled::has_map_ending(file) || std::ranges::count(kOtherEndings, ending) > 0;
  }
  const auto text = os::read_text(file, tiled::kMaxFileBytes);
  return text && !tiled::is_foreign_json(*text);
}

void gather(const fs::path& folder, std::set<fs::path>& files, std::vector<Error>& faults) {
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) continue;
    if (!entry->is_directory(ignored)) {
      if (is_tiled_file(entry->path())) files.insert(entry->path());
    } else if (!entry->is_symlink(ignored)) {
      gather(entry->path(), files, faults);
    }
  }
  if (error) faults.push_back({folder.string() + ": " + error.message()});
}

// Says whether it was out of order.
Result<bool> format_file(const fs::path& file, FormatMode mode) {
  auto document = tiled::Document::open(file);
  if (!document) return fail(document.error());
  if (document->is_saved()) return false;
  if (mode == FormatMode::OnlyCheck) return true;
  return document->save().map([] { return true; });
}

}  // namespace

Formatted format_files(const fs::path& path, FormatMode mode) {
  Formatted result;
  std::set<fs::path> files;
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    gather(path, files, result.faults);
  } else {
    files.insert(path);
  }
  result.files = files.size();
  for (const fs::path& file : files) {
    const auto changed = format_file(file, mode);
    if (!changed) result.faults.push_back(changed.error());
    if (changed.value_or(false)) result.changed.push_back(file);
  }
  return result;
}

}  // namespace handfast::authoring
