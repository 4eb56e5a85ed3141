#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/result.hpp"
#include "common/level/street.hpp"

namespace handfast {

// Where limits.hpp bounds a world's memory, these bound the time that it takes to assemble and to
// draw one whose every part is allowed. Lengths are in tiles.

constexpr std::uint64_t kMaxWorldLength = 1'000'000;
constexpr std::uint64_t kMaxWorldTrackPoints = 1'000'000;
constexpr std::uint64_t kMaxWorldWires = 100'000;
constexpr std::uint64_t kMaxWorldDecalColumns = 4'000'000;
constexpr std::size_t kMaxDistricts = 256;
constexpr int kMaxSlidingArea = 10'000;  // of a door or a shifting wall
// Grid entries, in four tiles of a street's length.
constexpr std::size_t kMaxEntriesPerColumn = 16'384;

// The streets must have passed check_streets(), and have their grids.
[[nodiscard]] Result<> check_crowding(std::span<const Street> streets);

}  // namespace handfast
