#include "common/authoring/terrain.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "common/level/grid.hpp"

namespace handfast {
namespace {

// A part of an edge, as shares of its length.
struct Stretch {
  double from = 0;
  double to = 1;
};

enum class Burial : std::uint8_t { InsideOrAgainst, AgainstOnly };

Vec2 point_along(const Edge& edge, double share) {
  const Vec2 along = edge.to - edge.from;
  return edge.from + Vec2{Fixed::nearest(along.x.to_double() * share),
                          Fixed::nearest(along.y.to_double() * share)};
}

// The part of the edge that has the polygon just outside it.
std::optional<Stretch> buried_part(const Edge& edge, const Polygon& cover, Burial burial) {
  Stretch part;
  bool against = false;
  for (std::size_t i = 0; i < cover.count; ++i) {
    const Vec2 side = cover.edge_end(i) - cover.edge_start(i);
    const auto depth_of = [&](Vec2 point) {
      return static_cast<double>(cross(side, point - cover.edge_start(i)).raw);
    };
    const double first = depth_of(edge.from);
    const double last = depth_of(edge.to);
    if (first == 0 && last == 0) {
      if (dot(side, edge.to - edge.from) > Wide{}) return std::nullopt;
      against = true;
    } else if (first <= 0 && last <= 0) {
      return std::nullopt;
    } else if (first < 0) {
      part.from = std::max(part.from, first / (first - last));
    } else if (last < 0) {
      part.to = std::min(part.to, first / (first - last));
    }
  }
  if (part.from >= part.to || (burial == Burial::AgainstOnly && !against)) return std::nullopt;
  return part;
}

// Everything that can bury an edge, indexed by place.
class Covers {
 public:
  Covers(std::span<const Block> blocks, const EdgeCuts& cuts) {
    for (const Block& block : blocks) add(block.shape, Burial::InsideOrAgainst);
    for (const Polygon& shape : cuts.beyond_seams) add(shape, Burial::InsideOrAgainst);
    for (const Box& box : cuts.cancels) add(polygon_of(box), Burial::AgainstOnly);
    Box extent;
    for (const Box& box : bounds_) extent = box_around(extent, box);
    grid_ = Grid{extent.max, bounds_};
  }

  // In order of their starts. They may overlap.
  [[nodiscard]] std::vector<Stretch> buried_parts(const Edge& edge) const {
    const Box reach = box_around(edge.from, edge.to);
    std::vector<Stretch> parts;
    grid_.for_each_near(reach, [&](std::uint32_t index) {
      if (!touches(bounds_[index], reach)) return;
      if (const auto part = buried_part(edge, shapes_[index], burials_[index])) {
        parts.push_back(*part);
      }
    });
    std::ranges::sort(parts, {}, &Stretch::from);
    return parts;
  }

 private:
  void add(const Polygon& shape, Burial burial) {
    if (!shape.is_closed()) return;
    shapes_.push_back(shape);
    bounds_.push_back(bounds_of(shape));
    burials_.push_back(burial);
  }

  std::vector<Polygon> shapes_;
  std::vector<Box> bounds_;
  std::vector<Burial> burials_;
  Grid grid_;
};

void add_exposed_parts(const Edge& edge, const Covers& covers, std::vector<Edge>& exposed) {
  double reached = 0;
  const auto keep_until = [&](double share) {
    if (share <= reached) return;
    const Edge part{point_along(edge, reached), point_along(edge, share), edge.surface,
                    edge.one_way};
    if (part.from != part.to) exposed.push_back(part);
  };
  for (const Stretch& part : covers.buried_parts(edge)) {
    keep_until(part.from);
    reached = std::max(reached, part.to);
  }
  keep_until(1);
}

// Equal for edges of one kind that run the same way along one line.
auto line_of(const Edge& edge) {
  const Vec2 along = edge.to - edge.from;
  const std::int32_t divisor = std::gcd(along.x.raw, along.y.raw);
  const Vec2 step = along / divisor;
  return std::tuple{
      step.x,      step.y, cross(step, edge.from), edge.surface.material, edge.surface.rough,
      edge.one_way};
}

std::vector<Edge> merged(std::vector<Edge> edges) {
  std::ranges::sort(edges, [](const Edge& a, const Edge& b) {
    if (line_of(a) != line_of(b)) return line_of(a) < line_of(b);
    return dot(a.to - a.from, b.from - a.from) > Wide{};
  });
  std::vector<Edge> runs;
  for (const Edge& edge : edges) {
    const Vec2 along = edge.to - edge.from;
    if (runs.empty() || line_of(runs.back()) != line_of(edge) ||
        dot(along, edge.from - runs.back().to) > Wide{}) {
      runs.push_back(edge);
    } else if (dot(along, edge.to - runs.back().to) > Wide{}) {
      runs.back().to = edge.to;
    }
  }
  return runs;
}

}  // namespace

std::vector<Edge> exposed_edges(std::span<const Block> blocks, const EdgeCuts& cuts) {
  const Covers covers{blocks, cuts};
  std::vector<Edge> exposed;
  for (const Block& block : blocks) {
    const Polygon& shape = block.shape;
    for (std::size_t i = 0; i < shape.count; ++i) {
      if (!shape.is_solid(i)) continue;
      add_exposed_parts({shape.edge_start(i), shape.edge_end(i), block.surface, !shape.is_closed()},
                        covers, exposed);
    }
  }
  return merged(std::move(exposed));
}

}  // namespace handfast
