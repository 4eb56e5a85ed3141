#pragma once

#include <cstdint>
#include <vector>

namespace handfast::render {

// A row of the atlas, whose pages a particle turns through in its life.
enum class Flipbook : std::uint8_t {
  Puff,   // swells, and is eaten away
  Spark,  // a star that dwindles to a point
  Drop,   // flies along x, and grows round as it slows
  Chip,   // a tumbling shard
  Flame,  // a tongue that licks upwards
  Ring,   // spreads and thins
};

struct Atlas {
  static constexpr int kPages = 8;
  static constexpr int kBooks = static_cast<int>(Flipbook::Ring) + 1;
  static constexpr int kPagePixels = 64;
  static constexpr int kWidth = kPages * kPagePixels;
  static constexpr int kHeight = kBooks * kPagePixels;

  // How much of each pixel is covered, row by row from the bottom. Every page has a clear border.
  std::vector<std::uint8_t> cover;
};

Atlas draw_atlas();

}  // namespace handfast::render
