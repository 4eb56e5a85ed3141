#pragma once

#include "common/math/fixed.hpp"

namespace handfast {

// Under a steady push, speed settles where the drag takes back what the push gave.
struct Drag {
  Fixed linear;
  Fixed quadratic;
};

constexpr Fixed dragged(Fixed speed, Drag drag) {
  return speed - drag.linear * speed - drag.quadratic * (speed * abs(speed));
}

}  // namespace handfast
