#pragma once

#include <cstddef>

// What the reader will take for one map, with its tilesets and templates.

namespace handfast::tiled {

constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20U;
constexpr std::size_t kMaxFiles = 1'024;
constexpr std::size_t kMaxElementsPerFile = 1'000'000;
constexpr std::size_t kMaxValuesPerFile = 4'000'000;  // in JSON, not counting cells
constexpr int kMaxNesting = 100;
constexpr std::size_t kMaxTemplateChain = 8;
constexpr std::size_t kMaxCells = 40'000'000;  // also bounds what compressed data may grow to
constexpr std::size_t kMaxObjects = 100'000;
constexpr std::size_t kMaxInheritedBytes = std::size_t{256} << 20U;
constexpr std::size_t kMaxFaults = 100;  // after which it stops looking
constexpr int kMaxTileCoordinate = 100'000'000;

}  // namespace handfast::tiled
