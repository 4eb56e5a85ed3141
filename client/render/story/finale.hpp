#pragma once

#include "client/render/view.hpp"

namespace handfast::render {

// Steps back from the runners and gives more of the picture to the sky. `share` is from 0 to 1.
inline View drawn_back(View view, float share) {
  const float back = 0.35F * share * view.distance;
  view.eye.origin = view.eye.point({0, 0.12F * back, back});
  view.distance += back;
  view.shift += 0.01F * share;
  return view;
}

}  // namespace handfast::render
