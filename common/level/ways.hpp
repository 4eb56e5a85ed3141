#pragma once

#include <cstddef>

#include "common/base/result.hpp"
#include "common/level/street.hpp"

// From the alleys, gates and drops that a designer placed to the tables that the simulation reads.

namespace handfast {

constexpr std::size_t kMaxWaysPerStreet = 256;  // in and out
constexpr int kLongestOverlap = 64;             // tiles

constexpr bool is_way(ObjectClass kind) {
  return kind == ObjectClass::Alley || kind == ObjectClass::Gate || kind == ObjectClass::Drop;
}

// Whether a way that was placed on `home` meets `other` where it says that it does.
[[nodiscard]] Result<> check_way(const Object& way, const Street& home, const Street& other);

// Adds a checked way to Street::ways, and its way back if it has one.
void bake_way(const Object& way, Street& home, StreetId other_id, Street& other);

// Whether it is a gate near the end of one street and the start of the other, which then continues
// it. Any other gate leads to a branch.
bool is_overlap(const Way& way, const Street& home, const Street& other);

}  // namespace handfast
