#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/authoring/findings.hpp"
#include "common/authoring/transform.hpp"
#include "common/level/object.hpp"
#include "common/level/terrain.hpp"

// What tiles and layers mean.

namespace handfast::authoring {

// The class of a layer that is only to be looked at, whatever its tiles are.
constexpr std::string_view kSceneryClass = "scenery";

// What a layer, or a group that holds it, says about its contents.
struct LayerRole {
  bool is_scenery = false;
  std::optional<Object> plain;  // the terrain that tiles and figures with no class become

  // The role of a layer inside one that has this role.
  [[nodiscard]] LayerRole within(const tiled::Layer& layer, const Source& source,
                                 Findings& findings) const;
};

// The layers that are named like ground, or else the one with most tiles that is not a backdrop.
std::vector<const tiled::Layer*> likely_ground(std::span<const tiled::Layer* const> layers);

// The terrain that a tile, or a figure, with no class of ours becomes, if any.
std::optional<Object> plain_terrain(const tiled::TileUse& use, std::span<const tiled::Value> values,
                                    const LayerRole& role, const Source& source,
                                    Findings& findings);

// A tile's collision shapes, or else all of it. `to_street` leads from the square from 0 to 1.
std::vector<Block> blocks_of_tile(const Object& settings, const tiled::TileUse& use,
                                  const Transform& to_street, const Source& source,
                                  Findings& findings);

// Adds a layer's tiles to a street's blocks and cancels. `to_street` leads from the layer's pixels.
void add_tile_layer(const tiled::Map& map, const tiled::Layer& layer, const LayerRole& role,
                    const Transform& to_street, std::vector<Block>& blocks,
                    std::vector<Box>& cancels, Findings& findings);

}  // namespace handfast::authoring
