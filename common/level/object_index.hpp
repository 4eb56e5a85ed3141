#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/level/object.hpp"

namespace handfast {

// A street's objects, by their places in its list, so that a system walks only its own.
class ObjectIndex {
 public:
  ObjectIndex() = default;
  explicit ObjectIndex(std::span<const Object> objects);

  [[nodiscard]] std::span<const std::uint16_t> of_class(ObjectClass kind) const {
    const auto number = static_cast<std::size_t>(kind);
    return {by_class_.data() + starts_[number], by_class_.data() + starts_[number + 1]};
  }
  // Those that have a wire of any kind.
  [[nodiscard]] std::span<const std::uint16_t> wired() const { return wired_; }

 private:
  std::array<std::uint16_t, kObjectClassCount + 1> starts_{};
  std::vector<std::uint16_t> by_class_;
  std::vector<std::uint16_t> wired_;
};

}  // namespace handfast
