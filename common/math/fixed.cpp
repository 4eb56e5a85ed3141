#include "common/math/fixed.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace handfast {

namespace {

// Newton's method falls to the exact floor from any start above it. Each step is a division.
constexpr std::uint64_t root_from_above(std::uint64_t value, std::uint64_t root) {
  while (root * root > value) root = (root + value / root) / 2;
  return root;
}

constexpr unsigned kTopBits = 10;
constexpr unsigned kShareBits = 22;
constexpr unsigned kRootBits = 26;  // after the point

// The root of each whole number from 0 to 2^kTopBits, rounded down.
constexpr auto kRoots = [] {
  std::array<std::uint32_t, (1U << kTopBits) + 1> roots{};
  for (std::uint64_t n = 1; n < roots.size(); ++n) {
    roots[n] = static_cast<std::uint32_t>(root_from_above(n << 2 * kRootBits, 1U << 31U));
  }
  return roots;
}();

// Along the straight line between two of those. It is never too high, and has about 20 good bits.
std::uint64_t guess_root(std::uint64_t value) {
  const unsigned half_shift = static_cast<unsigned>(std::countl_zero(value)) / 2;
  const std::uint64_t bits = value << 2 * half_shift >> (64 - kTopBits - kShareBits);
  const std::uint64_t top = bits >> kShareBits;
  const std::uint64_t share = bits - (top << kShareBits);
  const std::uint64_t root = kRoots[top] + ((kRoots[top + 1] - kRoots[top]) * share >> kShareBits);
  return root << ((64 - kTopBits) / 2 - kRootBits) >> half_shift;
}

}  // namespace

Fixed sqrt(Wide a) {
  if (a.raw <= 0) return {};
  const auto value = static_cast<std::uint64_t>(a.raw);
  const auto is_short = [&](std::uint64_t guess) { return (guess + 1) * (guess + 1) <= value; };
  // For lengths of a few tiles the guess is right or one short, so they need no division.
  std::uint64_t root = guess_root(value);
  if (is_short(root)) ++root;
  if (is_short(root)) root = root_from_above(value, (root + value / root) / 2);
  return Fixed::from_raw(static_cast<std::int64_t>(std::min<std::uint64_t>(root, INT32_MAX)));
}

}  // namespace handfast
