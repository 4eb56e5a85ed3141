#pragma once

#include <filesystem>

#include "common/base/result.hpp"

namespace handfast::bench {

// One street of 2,000 by 200 tiles: rolling ground, rows of ledges and 1,000 objects. Its floor at
// the start is at this y.
constexpr int kBigStreetFloor = 150;
[[nodiscard]] Result<> make_big_street(const std::filesystem::path& folder);

// 1,000 curved streets in rows, joined by seams.
[[nodiscard]] Result<> make_big_plan(const std::filesystem::path& folder);

}  // namespace handfast::bench
