#pragma once

#include <map>

#include "common/level/art.hpp"
#include "common/level/world.hpp"

namespace handfast::render {

// Where each of a world's images goes on a stack of square pages, so that one texture holds them
// all and decals keep their order within one draw call.
struct Album {
  struct Slot {
    int page = 0;
    int x = 0;
    int y = 0;
  };

  int side = 0;  // pixels
  int pages = 0;
  std::map<ArtImage, Slot> slots;
};

Album lay_out_album(const World& world);

}  // namespace handfast::render
