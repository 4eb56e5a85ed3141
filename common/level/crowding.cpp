#include "common/level/crowding.hpp"

#include <string>

namespace handfast {
namespace {

using std::to_string;

Result<> check_terrain(const Street& street) {
  constexpr int kColumnTiles = 4;
  for (int x = 0; x <= street.size.x.floor(); x += kColumnTiles) {
    const Box column{{Fixed::from_int(x), {}}, {Fixed::from_int(x), street.size.y}};
    std::size_t entries = 0;
    for (const Grid* grid : {&street.block_grid, &street.edge_grid}) {
      grid->for_each_near(column, [&](std::uint32_t /*index*/) { ++entries; });
    }
    if (entries <= kMaxEntriesPerColumn) continue;
    return fail("street '" + street.name + "' has too much terrain near x = " + to_string(x) +
                ": " + to_string(entries) + " grid entries, and the limit is " +
                to_string(kMaxEntriesPerColumn));
  }
  return {};
}

// The picture models all of one, tile by tile, in every frame.
Result<> check_sliding_area(const Object& object) {
  const bool slides = object.kind == ObjectClass::Door || object.kind == ObjectClass::ShiftingWall;
  const Vec2 size = object.area.size();
  if (!slides || size.x.to_double() * size.y.to_double() <= kMaxSlidingArea) return {};
  return fail("'" + object.name + "' covers more than " + to_string(kMaxSlidingArea) + " tiles");
}

Result<> check_total(std::uint64_t total, std::uint64_t most, const char* what) {
  if (total <= most) return {};
  return fail("the world is too large: it has " + to_string(total) + " " + what +
              ", and the limit is " + to_string(most));
}

}  // namespace

Result<> check_crowding(std::span<const Street> streets) {
  std::uint64_t length = 0;
  std::uint64_t points = 0;
  std::uint64_t wires = 0;
  for (const Street& street : streets) {
    if (auto sparse = check_terrain(street); !sparse) return sparse;
    length += static_cast<std::uint64_t>(street.size.x.floor());
    for (const Object& object : street.objects) {
      if (auto small = check_sliding_area(object); !small) return small;
      points += object.points.size();
      wires += object.wires.size();
    }
  }
  return check_total(length, kMaxWorldLength, "tiles of street, end to end")
      .and_then([&] { return check_total(points, kMaxWorldTrackPoints, "points along tracks"); })
      .and_then([&] { return check_total(wires, kMaxWorldWires, "wires"); });
}

}  // namespace handfast
