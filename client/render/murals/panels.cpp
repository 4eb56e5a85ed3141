#include "client/render/murals/panels.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <utility>

#include "client/render/budget.hpp"
#include "common/level/limits.hpp"

namespace handfast::render {
namespace {

constexpr int kPanelTiles = 32;

// x and y are in street space, and z and w in the cutout, from 0 to 1. Convex.
using Outline = std::vector<vec4>;

Outline outline_of(const Decal& decal) {
  const vec4 corner{upright(decal.corner), 0, 0};
  const vec4 across{upright(decal.across), 1, 0};
  const vec4 down{upright(decal.down), 0, 1};
  return {corner, corner + down, corner + across + down, corner + across};
}

std::pair<int, int> span_of(const Outline& outline) {
  const auto [left, right] = std::ranges::minmax(outline, {}, [](vec4 corner) { return corner.x; });
  return {static_cast<int>(std::floor(left.x)), static_cast<int>(std::ceil(right.x))};
}

// What lies to the right of x if `side` is 1, and to the left if it is -1.
Outline cut(const Outline& outline, float x, float side) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const vec4 from = outline[i];
    const vec4 to = outline[(i + 1) % outline.size()];
    if ((from.x - x) * side >= 0) kept.push_back(from);
    if ((from.x - x) * (to.x - x) < 0)
      kept.push_back(mix(from, to, (x - from.x) / (to.x - from.x)));
  }
  return kept;
}

Bounds bounds_of(const World& world, const Panel& panel) {
  constexpr float kSlack = 4;  // for its depth, and the curve between the samples
  constexpr int kTilesBetweenSamples = 4;
  Bounds flat;
  for (const std::uint32_t index : panel.decals) {
    for (const vec4 corner : outline_of(world.street(panel.street).art->decals[index])) {
      flat.include({0, corner.y, 0});
    }
  }
  Bounds bounds;
  for (int x = 0; x <= kPanelTiles; x += kTilesBetweenSamples) {
    const vec3 top = station_at(world, panel.street, {panel.first_column + x, 0}).origin;
    bounds.include(top + flat.min - kSlack);
    bounds.include(top + flat.max + kSlack);
  }
  return bounds;
}

}  // namespace

std::pair<int, int> columns_of(const Decal& decal, const Street& street) {
  const auto [first, end] = span_of(outline_of(decal));
  return {std::max(first, -kStreetMargin), std::min(end, street.size.x.floor() + kStreetMargin)};
}

std::vector<Panel> plan_panels(const World& world) {
  std::vector<Panel> panels;
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    if (!street.art) continue;
    std::set<std::uint32_t> worn;
    for (const WornDecal& each : street.art->worn) worn.insert(each.decal);
    std::map<std::pair<int, bool>, std::vector<std::uint32_t>> by_place;
    for (std::uint32_t index = 0; index < street.art->decals.size(); ++index) {
      if (worn.contains(index)) continue;
      const Decal& decal = street.art->decals[index];
      const auto [first, end] = columns_of(decal, street);
      for (int column = first - (first + kStreetMargin) % kPanelTiles; first < end && column < end;
           column += kPanelTiles) {
        by_place[{column, decal.on_terrain}].push_back(index);
      }
    }
    for (auto& [place, decals] : by_place) {
      panels.push_back({static_cast<StreetId>(id), place.first, place.second, std::move(decals)});
      panels.back().bounds = bounds_of(world, panels.back());
    }
  }
  return panels;
}

std::vector<MuralVertex> model_panel(const World& world, const Album& album, const Panel& panel) {
  const Street& street = world.street(panel.street);
  Skin face{
      street.art.get(), nullptr, {panel.first_column}, panel.on_terrain ? kMuralFront : kMuralBack};
  for (int x = 0; x <= kPanelTiles; ++x) {
    face.columns.stations.push_back(station_at(world, panel.street, {panel.first_column + x, 0}));
  }
  std::vector<MuralVertex> vertices;
  for (const std::uint32_t index : panel.decals) {
    if (vertices.size() >= kMostVertices) break;
    face.decal = &street.art->decals[index];
    model_skin(vertices, album, face);
  }
  return vertices;
}

void model_skin(std::vector<MuralVertex>& vertices, const Album& album, const Skin& skin) {
  const Decal& decal = *skin.decal;
  const Columns& columns = skin.columns;
  const Album::Slot slot = album.slots.at(skin.art->images[decal.cutout.image]);
  const vec2 origin{slot.x + decal.cutout.x, slot.y + decal.cutout.y};
  const vec2 size{decal.cutout.width, decal.cutout.height};
  const Outline whole = outline_of(decal);
  const auto [first, end] = span_of(whole);
  const int last = columns.first + static_cast<int>(columns.stations.size()) - 1;
  for (int column = std::max(first, columns.first); column < std::min(end, last); ++column) {
    const auto left = static_cast<float>(column);
    const Station& from = columns.stations[column - columns.first];
    const Station& to = columns.stations[column - columns.first + 1];
    const Outline strip = cut(cut(whole, left, 1), left + 1, -1);
    for (std::size_t third = 2; third < strip.size(); ++third) {
      for (const vec4 corner : {strip[0], strip[third - 1], strip[third]}) {
        const vec3 local{0, corner.y, skin.depth};
        vertices.push_back({mix(from.point(local), to.point(local), corner.x - left),
                            mix(from.outward(), to.outward(), corner.x - left),
                            {origin + size * vec2{corner.z, corner.w}, slot.page},
                            {origin + 0.5F, origin + size - 0.5F},
                            decal.tint});
      }
    }
  }
}

}  // namespace handfast::render
