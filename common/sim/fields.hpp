#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "common/math/fixed.hpp"

// A component lists its members once, in a static `fields(visit)`. Hash, delta and diff all walk
// that list, so they cannot disagree. An entry is visit(number, name, member, range):
//  - the number is on the wire and in replays, so it never changes and is never reused;
//  - a Vec2 or an array takes one number for each of its values, counting up, and an Input two;
//  - a nested component has no range, and its numbers are added to the entry's;
//  - readers refuse a value outside the range.

namespace handfast {

using FieldNumber = std::uint16_t;

struct Range {
  std::int32_t least = 0;
  std::int32_t most = 0;
};

constexpr Range up_to(auto last) { return {0, static_cast<std::int32_t>(last)}; }
constexpr Range either_way(Fixed most) { return {-most.raw, most.raw}; }

constexpr Range kAnyFlag{0, 1};
constexpr Range kAnySide{-1, 1};
constexpr Range kAnyNumber{0, std::numeric_limits<std::int32_t>::max()};
constexpr Range kAnyTick = kAnyNumber;
constexpr Range kAnyEntity = kAnyNumber;

namespace detail {

struct AnyMember {
  template <typename T>
  constexpr operator T() const;  // NOLINT(google-explicit-constructor): it stands in for any type
};

template <typename T, typename... Members>
consteval std::size_t count_members() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return count_members<T, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

}  // namespace detail

template <typename T>
consteval bool lists_every_member() {
  std::size_t listed = 0;
  T::fields([&](auto&&...) { ++listed; });
  return listed == detail::count_members<T>();
}

}  // namespace handfast
