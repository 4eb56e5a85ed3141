#pragma once

#include <string>
#include <vector>

#include "common/level/world.hpp"

namespace handfast {

// One character a tile:
//   # stone    g grass    s sand    i ice    R rough wall    O circle    ^ thorns
//   / \ slopes at 45 degrees    = thin floor    C crate    1 2 runners    . nothing
using Picture = std::vector<std::string>;

struct SceneLayout {
  Picture picture;
  std::vector<Object> objects;  // in the picture's coordinates, as are the blocks
  std::vector<Block> blocks;
  int seam = 0;                 // cuts the picture into two streets before this column
  int margin = 0;               // empty tiles added to the left, to move it far along its street
  std::vector<Street> streets;  // more of them, for ways to lead to
};

// Crates are named crate_1, crate_2 and so on, in reading order. The checkpoint `start` is where
// runner 1 is drawn.
Result<World> world_from(const SceneLayout& layout);

// The foot of the first tile that holds this character.
std::optional<Vec2> find_in(const Picture& picture, char letter);

Place place_in(const SceneLayout& layout, Vec2 position);
Vec2 position_in(const SceneLayout& layout, Place place);

}  // namespace handfast
