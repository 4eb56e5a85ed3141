#include "common/authoring/edges.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/authoring/plan.hpp"
#include "common/authoring/terrain.hpp"

namespace handfast::authoring {
namespace {

BlobHash hash_of(std::span<const Block> blocks, std::span<const Polygon> beyond_seams) {
  std::vector<std::int32_t> numbers{static_cast<std::int32_t>(blocks.size())};
  const auto add = [&](const Polygon& shape) {
    numbers.insert(numbers.end(), {shape.count, shape.solid_edges});
    for (std::size_t i = 0; i < shape.count; ++i) {
      numbers.insert(numbers.end(), {shape.corners[i].x.raw, shape.corners[i].y.raw});
    }
  };
  for (const auto& [shape, surface, damage] : blocks) {
    add(shape);
    numbers.insert(numbers.end(), {static_cast<int>(surface.material), surface.rough, damage});
  }
  for (const Polygon& shape : beyond_seams) add(shape);
  return hash_blob(
      {reinterpret_cast<const std::uint8_t*>(numbers.data()), std::span{numbers}.size_bytes()});
}

// For each street, its neighbours' shapes that reach its seams.
std::vector<std::vector<Polygon>> shapes_beyond_seams(std::span<const Street> streets) {
  const auto next = next_indices(streets);
  std::vector<std::vector<Polygon>> beyond(streets.size());
  for (std::size_t i = 0; i < streets.size(); ++i) {
    const auto to = next[i];
    if (!to) continue;
    const Vec2 shift = streets[i].shift_to(streets[*to]);
    for (const Block& block : streets[i].blocks) {
      if (bounds_of(block.shape).max.x < streets[i].size.x) continue;
      beyond[*to].push_back(block.shape + shift);
    }
    for (const Block& block : streets[*to].blocks) {
      if (bounds_of(block.shape).min.x > Fixed{}) continue;
      beyond[i].push_back(block.shape + -shift);
    }
  }
  return beyond;
}

}  // namespace

void find_edges(std::span<Street> streets, std::span<StreetDraft* const> drafts) {
  const auto beyond = shapes_beyond_seams(streets);
  for (std::size_t i = 0; i < streets.size(); ++i) {
    StreetDraft& draft = *drafts[i];
    if (const BlobHash from = hash_of(streets[i].blocks, beyond[i]); from != draft.edges_from) {
      draft.street.edges = exposed_edges(streets[i].blocks, {beyond[i], draft.cancels});
      draft.edges_from = from;
    }
    streets[i].edges = draft.street.edges;
  }
}

}  // namespace handfast::authoring
