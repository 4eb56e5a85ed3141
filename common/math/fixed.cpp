#include "common/math/fixed.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace handfast {

namespace {

constexpr unsigned kSeedBits = 8;

// For each n, a number above 16 times the root of anything below n + 1.
constexpr auto kSeeds = [] {
  std::array<std::uint16_t, 1U << kSeedBits> seeds{};
  std::uint16_t seed = 0;
  for (unsigned n = 0; n < seeds.size(); ++n) {
    while (unsigned{seed} * seed < (n + 1) << kSeedBits) ++seed;
    seeds[n] = seed;
  }
  return seeds;
}();

}  // namespace

Fixed sqrt(Wide a) {
  if (a.raw <= 0) return {};
  // Newton's method falls to the exact floor from any start above it. Each step is a division, so
  // the top bits choose a near one.
  const auto value = static_cast<std::uint64_t>(a.raw);
  const unsigned half_shift = (std::bit_width(value >> kSeedBits) + 1U) / 2U;
  std::uint64_t root =
      std::uint64_t{kSeeds[value >> 2 * half_shift]} << half_shift >> kSeedBits / 2;
  while (root * root > value) root = (root + value / root) / 2;
  return Fixed::from_raw(static_cast<std::int64_t>(std::min<std::uint64_t>(root, INT32_MAX)));
}

}  // namespace handfast
