#include "common/authoring/boxes.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace handfast::authoring {
namespace {

// Bits of Polygon::solid_edges, for a box that starts at its top left corner.
constexpr unsigned kTopAndBottom = 0b0101;
constexpr unsigned kLeftAndRight = 0b1010;

// The block as polygon_of() would give it, whichever corner it started from.
std::optional<Block> as_box(Block block) {
  constexpr unsigned kCorners = 4;
  if (block.shape.count != kCorners) return std::nullopt;
  const Polygon upright = polygon_of(bounds_of(block.shape));
  Polygon& shape = block.shape;
  for (unsigned turn = 0; turn < kCorners; ++turn) {
    if (shape.corners == upright.corners) return block;
    std::rotate(shape.corners.begin(), shape.corners.begin() + 1, shape.corners.begin() + kCorners);
    shape.solid_edges = (shape.solid_edges >> 1U) | ((shape.solid_edges & 1U) << (kCorners - 1));
  }
  return std::nullopt;
}

auto kind_of(const Block& box) {
  return std::tuple{box.shape.solid_edges, box.surface.material, box.surface.rough, box.damage};
}

void join_in_order(std::vector<Block>& boxes, auto place_of) {
  std::ranges::sort(boxes, {}, [&](const Block& box) {
    return std::pair{kind_of(box), place_of(Box{box.shape.corners[0], box.shape.corners[2]})};
  });
  std::vector<Block> joined;
  for (const Block& box : boxes) {
    if (joined.empty() || !join_boxes(joined.back(), box)) joined.push_back(box);
  }
  boxes = std::move(joined);
}

}  // namespace

bool join_boxes(Block& first, const Block& second) {
  const auto one = as_box(first);
  const auto other = as_box(second);
  if (!one || !other || kind_of(*one) != kind_of(*other)) return false;
  const Box a = bounds_of(one->shape);
  const Box b = bounds_of(other->shape);
  const std::uint16_t solid = one->shape.solid_edges;
  const auto may_lose = [&](unsigned edges) {
    return one->shape.is_closed() || (solid & edges) == 0;
  };
  const bool beside = a.max.x == b.min.x && a.min.y == b.min.y && a.max.y == b.max.y;
  const bool below = a.max.y == b.min.y && a.min.x == b.min.x && a.max.x == b.max.x;
  if (!(beside && may_lose(kLeftAndRight)) && !(below && may_lose(kTopAndBottom))) return false;
  first.shape = polygon_of(box_around(a, b));
  first.shape.solid_edges = solid;
  return true;
}

std::vector<Block> with_boxes_joined(std::vector<Block> blocks) {
  std::vector<Block> boxes;
  std::erase_if(blocks, [&](const Block& block) {
    const auto box = as_box(block);
    if (box) boxes.push_back(*box);
    return box.has_value();
  });
  join_in_order(boxes, [](Box box) {
    return std::tuple{box.min.y, box.max.y, box.min.x, box.max.x};
  });
  join_in_order(boxes, [](Box box) {
    return std::tuple{box.min.x, box.max.x, box.min.y, box.max.y};
  });
  boxes.insert(boxes.end(), blocks.begin(), blocks.end());
  return boxes;
}

}  // namespace handfast::authoring
