#include "client/app/profile/catalogue.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <system_error>

#include "common/authoring/world_file.hpp"
#include "common/base/text.hpp"
#include "common/net/text.hpp"
#include "common/os/folders.hpp"

namespace handfast::app {
namespace {

namespace fs = std::filesystem;

// By name. A folder that cannot be read has nothing in it.
Paths find_in(const fs::path& folder, bool (*is_wanted)(const fs::path&)) {
  Paths found;
  std::error_code problem;
  for (fs::directory_iterator entry{folder, problem}; !problem && entry != fs::directory_iterator{};
       entry.increment(problem)) {
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (!is_hidden && is_wanted(entry->path())) found.push_back(entry->path());
  }
  std::ranges::sort(found);
  return found;
}

fs::path shipped_worlds() { return os::assets_folder().value_or("") / "worlds"; }

}  // namespace

Paths find_worlds(const std::optional<fs::path>& data) {
  Paths worlds = find_in(shipped_worlds(), authoring::may_be_world);
  if (!data) return worlds;
  const Paths own = find_in(*data / "worlds", authoring::may_be_world);
  worlds.insert(worlds.end(), own.begin(), own.end());
  return worlds;
}

Paths find_routes(const fs::path& world) {
  return find_in(world / "routes",
                 [](const fs::path& path) { return path.extension() == ".route"; });
}

Paths find_replays(const std::optional<fs::path>& data) {
  if (!data) return {};
  Paths replays = find_in(*data / "replays",
                          [](const fs::path& path) { return path.extension() == ".replay"; });
  std::ranges::reverse(replays);  // the game names them by date
  return replays;
}

std::string world_source(const fs::path& world) {
  std::error_code ignored;
  const fs::path whole = fs::weakly_canonical(fs::absolute(world, ignored), ignored);
  return (whole.parent_path() == shipped_worlds() ? whole.filename() : whole).string();
}

fs::path world_path(const std::string& source) { return shipped_worlds() / source; }

std::string in_words(std::string name) {
  if (name.empty() || (name[0] >= '0' && name[0] <= '9')) return printable(name);
  std::ranges::replace(name, '-', ' ');
  std::ranges::replace(name, '_', ' ');
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return printable(name);
}

fs::path typed_path(const std::string& typed) {
  std::string_view text = trimmed(typed);
  if (text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
    text = text.substr(1, text.size() - 2);
  }
  const char* home = std::getenv("HOME");
  if (home != nullptr && text.starts_with("~/")) return fs::path{home} / text.substr(2);
  return text;
}

}  // namespace handfast::app
