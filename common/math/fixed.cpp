#include "common/math/fixed.hpp"

#include <bit>

namespace handfast {

Fixed sqrt(Wide a) {
  if (a.raw <= 0) return {};
  // Newton's method falls to the exact floor from any start above it.
  const auto value = static_cast<std::uint64_t>(a.raw);
  std::uint64_t root = std::uint64_t{1} << ((std::bit_width(value) + 1U) / 2U);
  for (std::uint64_t next = (root + value / root) / 2; next < root;
       next = (root + value / root) / 2) {
    root = next;
  }
  return Fixed::from_raw(static_cast<std::int64_t>(std::min<std::uint64_t>(root, INT32_MAX)));
}

}  // namespace handfast
