#include "common/authoring/edit/cutting.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"

namespace handfast::edit {
namespace {

bool is_plain_box(const Item& item) {
  const tiled::Value* shape = authoring::find_value(item.drawn.properties, "shape");
  return item.figure.shape == Shape::Rectangle && item.figure.rotation == 0 &&
         (shape == nullptr || authoring::name_key(shape->text) == "box");
}

// `side` is 1 for what lies to the right of x, and -1 for the left.
std::optional<Figure> to_one_side(const Figure& line, double x, double side) {
  const bool closed = line.shape == Shape::Polygon;
  const auto is_kept = [&](Point point) { return (point.x - x) * side > 0; };
  std::vector<Point> kept;
  int crossings = 0;
  for (std::size_t i = 0; i < line.points.size(); ++i) {
    const Point from = line.points[i];
    const Point to = line.points[(i + 1) % line.points.size()];
    if (is_kept(from)) kept.push_back(from);
    if (is_kept(from) == is_kept(to) || (!closed && i + 1 == line.points.size())) continue;
    kept.push_back({x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)});
    ++crossings;
  }
  if (crossings > (closed ? 2 : 1)) return std::nullopt;
  return Figure::line(std::move(kept), closed);
}

}  // namespace

std::optional<Figure> terrain_between(const Item& item, double left, double right) {
  const auto [min, max] = item.figure.bounds();
  std::optional<Figure> part = item.figure;
  if (min.x >= left && max.x <= right) return part;
  if (is_plain_box(item)) {
    const double from = std::max(min.x, left);
    return Figure::box({from, min.y}, {std::min(max.x, right) - from, item.figure.size.y});
  }
  if (!item.figure.has_points()) return std::nullopt;
  if (min.x < left) part = to_one_side(*part, left, 1);
  if (part && max.x > right) part = to_one_side(*part, right, -1);
  return part;
}

}  // namespace handfast::edit
