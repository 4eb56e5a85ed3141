#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "common/base/result.hpp"
#include "common/math/shapes.hpp"

namespace handfast {

// What a part of a hitbox does with what reaches it.
enum class Response : std::uint8_t {
  Ignore,     // it passes through
  Hurt,       // it is spent, and deals its damage
  WeakPoint,  // as Hurt, several times over
  Deflect,    // it bounces off, and deals nothing
  Absorb,     // it is spent, and deals nothing
};
constexpr std::array<std::string_view, 5> kResponseNames{"ignore", "hurt", "weak_point", "deflect",
                                                         "absorb"};

// A short list that is copied without allocating. What does not fit is left out.
template <typename T, std::size_t Most>
class Few {
 public:
  static constexpr std::size_t kMost = Most;

  constexpr Few() = default;
  constexpr Few(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  constexpr void push_back(const T& item) {
    if (size_ < Most) items_[size_++] = item;
  }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const T& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] constexpr T& operator[](std::size_t index) { return items_[index]; }
  [[nodiscard]] constexpr const T* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const T* end() const { return items_.data() + size_; }

 private:
  std::array<T, Most> items_{};
  std::size_t size_ = 0;
};

constexpr std::size_t kMaxParts = 9;
using Responses = Few<Response, kMaxParts>;

// Divides the whole plane, so parts reach beyond their hitbox. It is measured in shares of the
// hitbox: (0, 0) is the top of its back, and (1, 1) the bottom of its front.
struct Split {
  Few<Fixed, 2> columns;  // the lines between them, in rising order
  Few<Fixed, 2> rows;
  Few<Box, kMaxParts> boxes;            // instead of lines: the first that holds a point wins
  Responses responses{Response::Hurt};  // by box, or row by row from the top

  [[nodiscard]] std::size_t parts() const;
  [[nodiscard]] Response response_at(Vec2 share) const;
  // As much of the part as lies within the hitbox.
  [[nodiscard]] Box extent_of(std::size_t part) const;
};

// One body of an enemy, as it is while the enemy faces right.
struct Hitbox {
  Box box;  // from the enemy's feet
  ShapeKind shape = ShapeKind::Box;
  SolidSides sides;
  Split split;

  [[nodiscard]] Polygon outline() const { return make_shape(shape, box, sides); }
  [[nodiscard]] Response response_at(Vec2 point) const;
};

// Reads a list such as "weak point, hurt, deflect", in any letter case.
[[nodiscard]] Result<Responses> parse_responses(std::string_view text);

}  // namespace handfast
