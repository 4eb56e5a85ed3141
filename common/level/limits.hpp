#pragma once

#include <cstddef>
#include <cstdint>

#include "common/math/fixed.hpp"

// What every World stays within, wherever it came from. Lengths are in tiles.

namespace handfast {

constexpr std::size_t kMaxNameBytes = 96;

constexpr int kMinStreetLength = 8;
constexpr int kMaxStreetLength = 10'000;
constexpr int kMaxStreetHeight = 1'000;
constexpr int kMaxBaseHeight = 4'000;  // up or down
constexpr int kStreetMargin = 64;      // how far outside its street a thing may lie
constexpr int kSeamOverhang = 4;       // and how far terrain may, past a seam
constexpr int kMaxPlanCoordinate = 10'000'000;

constexpr int kMaxDamage = 100;
constexpr Fixed kMinCrateSide = 0.5_fx;
constexpr Fixed kMaxCrateSide = 8_fx;
constexpr int kMinSpan = 2;
constexpr int kMaxSpan = 32;
constexpr int kMaxDoorSpeed = 20;  // a second; a faster door could pass through a runner
constexpr int kMaxTrackLength = 2'000;
constexpr Fixed kMinTrackSpacing = Fixed::ratio(1, 64);
constexpr std::size_t kMaxWiresPerObject = 32;
constexpr std::size_t kMaxTextValueBytes = 400;
constexpr std::size_t kMaxListNumbers = 64;

constexpr std::size_t kMaxBlocksPerStreet = 200'000;
constexpr std::size_t kMaxEdgesPerStreet = 400'000;
constexpr std::size_t kMaxObjectsPerStreet = 4'096;
constexpr std::size_t kMaxNodesPerPath = 1'024;

// These bound the memory that a small pack can make its reader spend.
constexpr std::uint64_t kMaxWorldArea = 100'000'000;
constexpr std::uint64_t kMaxWorldGridEntries = 20'000'000;
constexpr std::uint64_t kMaxWorldObjects = 200'000;
constexpr std::uint64_t kMaxWorldPathNodes = 100'000;

constexpr std::size_t kMaxManifestBytes = std::size_t{128} << 10U;
constexpr std::size_t kMaxBlobBytes = std::size_t{32} << 20U;
constexpr std::size_t kMaxPackBytes = std::size_t{128} << 20U;

}  // namespace handfast
