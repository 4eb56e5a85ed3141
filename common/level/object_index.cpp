#include "common/level/object_index.hpp"

#include <limits>
#include <numeric>

#include "common/level/limits.hpp"

namespace handfast {

static_assert(kMaxObjectsPerStreet <= std::numeric_limits<std::uint16_t>::max());

ObjectIndex::ObjectIndex(std::span<const Object> objects) : by_class_(objects.size()) {
  for (const Object& object : objects) ++starts_[static_cast<std::size_t>(object.kind) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  auto next = starts_;
  std::uint16_t number = 0;
  for (const Object& object : objects) {
    by_class_[next[static_cast<std::size_t>(object.kind)]++] = number;
    if (!object.wires.empty()) wired_.push_back(number);
    ++number;
  }
}

}  // namespace handfast
