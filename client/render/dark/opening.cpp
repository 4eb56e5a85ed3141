#include "client/render/dark/opening.hpp"

#include <algorithm>

namespace handfast::render {

View opening_in(const Gloom& gloom, View view) {
  constexpr float kShrinking = 1.2F;  // of a hall, which stands further back than its box
  constexpr float kMargin = 0.03F;
  float left = view.aside - view.spread.x;
  float right = view.aside + view.spread.x;
  const float half = view.spread.y * kShrinking;
  for (const DarkBox& box : gloom.boxes) {
    const bool is_tall = box.least.y < view.shift - half && box.most.y > view.shift + half;
    if (!box.has_hall || box.strength < 1 || !is_tall) continue;
    const float from = std::max(box.least.x, box.least.x / kShrinking) + kMargin;
    const float to = std::min(box.most.x, box.most.x / kShrinking) - kMargin;
    if (from < left) left = std::clamp(to, left, right);
    if (to > right) right = std::clamp(from, left, right);
  }
  view.aside = (left + right) / 2;
  view.spread.x = (right - left) / 2;
  return view;
}

}  // namespace handfast::render
