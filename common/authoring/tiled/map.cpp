#include "common/authoring/tiled/map.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/authoring/text.hpp"

namespace handfast::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathBytes = 4096;

void gather(const std::vector<Layer>& layers, std::vector<const Layer*>& all) {
  for (const Layer& layer : layers) {
    all.push_back(&layer);
    gather(layer.layers, all);
  }
}

bool same_but_for_case(const fs::path& a, const fs::path& b) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  return std::ranges::equal(a.string(), b.string(), {}, lower, lower);
}

}  // namespace

Point TileUse::size() const {
  if (tile != nullptr && tile->size.x > 0 && tile->size.y > 0) return tile->size;
  return tileset == nullptr ? Point{} : tileset->tile_size;
}

std::vector<const Layer*> Map::all_layers() const {
  std::vector<const Layer*> all;
  gather(layers, all);
  return all;
}

TileUse find_tile(const std::vector<TilesetUse>& tilesets, std::uint32_t cell) {
  const std::uint32_t gid = cell & kGidBits;
  const TilesetUse* owner = nullptr;
  for (const TilesetUse& use : tilesets) {
    if (use.first_gid > gid) continue;
    if (owner == nullptr || use.first_gid >= owner->first_gid) owner = &use;
  }
  if (owner == nullptr) return {};
  const auto& tiles = owner->tileset->tiles;
  const std::uint32_t id = gid - owner->first_gid;
  const auto found = tiles.find(id);
  return {owner->tileset.get(), found == tiles.end() ? nullptr : &found->second, cell & ~kGidBits,
          id};
}

fs::path resolve_path(const fs::path& from_file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return (from_file.parent_path() / trimmed(written)).lexically_normal();
}

fs::path in_stored_case(const fs::path& path) {
  std::error_code error;
  if (path.native().size() > kMaxPathBytes || fs::exists(path, error) || !path.has_filename())
    return path;
  const fs::path folder = in_stored_case(path.parent_path());
  std::set<fs::path> matches;
  for (fs::directory_iterator entry{folder.empty() ? "." : folder, error}, end; entry != end;
       entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (same_but_for_case(name, path.filename())) matches.insert(name);
  }
  return matches.empty() ? path : folder / *matches.begin();
}

fs::path find_file(const fs::path& from_file, std::string written) {
  return in_stored_case(resolve_path(from_file, std::move(written)));
}

std::string location(const fs::path& file, int line) {
  return line == 0 ? file.string() : file.string() + ":" + std::to_string(line);
}

}  // namespace handfast::tiled
