#include "client/render/murals/album.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/level/media.hpp"

namespace handfast::render {
namespace {

constexpr int kSmallestPage = 64;
// With pages this large, a world at the limit needs far fewer than OpenGL's least 256 layers.
constexpr int kRoomyPage = 2'048;

struct Entry {
  Album::Slot* slot = nullptr;
  MediaHeader size;
};

int page_side_for(const std::vector<Entry>& entries) {
  std::int64_t area = 0;
  int longest = 0;
  for (const Entry& entry : entries) {
    area += std::int64_t{entry.size.width} * entry.size.height;
    longest = std::max({longest, entry.size.width, entry.size.height});
  }
  int side = kSmallestPage;
  while (side < longest || (side < kRoomyPage && std::int64_t{side} * side < area)) side *= 2;
  return side;
}

}  // namespace

// In rows, the tallest first. No gutter is needed, as the shader never samples outside a cutout.
Album lay_out_album(const World& world) {
  Album album;
  std::vector<Entry> entries;
  for (const Street& street : world.streets()) {
    if (!street.art) continue;
    for (const ArtImage& image : street.art->images) {
      const auto [place, is_new] = album.slots.try_emplace(image);
      if (is_new)
        entries.push_back({&place->second, *read_media_header(*world.find_media(image.name))});
    }
  }
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return -entry.size.height; });
  album.side = page_side_for(entries);
  Album::Slot next;
  int row_height = 0;
  for (const Entry& entry : entries) {
    if (next.x + entry.size.width > album.side) {
      next = {next.page, 0, next.y + std::exchange(row_height, 0)};
    }
    if (next.y + entry.size.height > album.side) next = {next.page + 1, 0, 0};
    *entry.slot = next;
    next.x += entry.size.width;
    row_height = std::max(row_height, entry.size.height);
    album.pages = next.page + 1;
  }
  return album;
}

}  // namespace handfast::render
