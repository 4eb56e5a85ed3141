#pragma once

#include <vector>

#include "common/level/terrain.hpp"

namespace handfast::authoring {

// Grows a box over a like one that continues it to the right or downwards, unless that would lose
// an edge. Returns whether it did.
bool join_boxes(Block& first, const Block& second);

// The same terrain in fewer blocks: rows of like boxes become one, and then stacks of like rows.
std::vector<Block> with_boxes_joined(std::vector<Block> blocks);

}  // namespace handfast::authoring
