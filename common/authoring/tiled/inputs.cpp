#include "common/authoring/tiled/inputs.hpp"

#include <algorithm>
#include <string_view>
#include <system_error>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/endings.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/os/files.hpp"

namespace handfast::tiled {

namespace fs = std::filesystem;

Result<std::string> read_input(const fs::path& file, Inputs& inputs) {
  auto text = os::read_text(file, kMaxFileBytes);
  inputs.insert({file.string(), text ? hash_blob(authoring::bytes_of(*text)) : BlobHash{}});
  return text;
}

Result<std::set<fs::path>> list_maps(const fs::path& folder, Inputs& inputs) {
  std::error_code error;
  std::set<fs::path> maps;
  for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    if (has_map_ending(entry->path())) maps.insert(entry->path());
  }
  std::string names;
  for (const fs::path& map : maps) names += map.filename().string() + '/';
  // With its slash, it is never taken for a folder that stood where a file should be.
  inputs.insert(
      {(folder / "").string(), error ? BlobHash{} : hash_blob(authoring::bytes_of(names))});
  if (error) return fail(folder.string() + ": " + error.message());
  return maps;
}

bool Watch::still_hold(const Inputs& inputs) {
  return std::ranges::all_of(inputs,
                             [&](const Input& input) { return hash_of(input.path) == input.hash; });
}

const BlobHash& Watch::hash_of(const std::string& path) {
  Sight& sight = sights_[path];
  if (sight.round == round_) return sight.hash;
  sight.round = round_;

  auto stamp = os::stamp_of(path);
  // A missing file may turn up in another letter case, which only its folder would show.
  if (!stamp) stamp = os::stamp_of(fs::path{path}.parent_path() / ".");
  if (stamp && sight.stamp && !sight.stamp->is_recent && stamp->marks == sight.stamp->marks) {
    return sight.hash;
  }
  sight.stamp = stamp;
  Inputs found;
  const bool readable = path.ends_with('/') ? list_maps(path, found).has_value()
                                            : read_input(in_stored_case(path), found).has_value();
  sight.hash = readable ? found.begin()->hash : BlobHash{};
  return sight.hash;
}

}  // namespace handfast::tiled
