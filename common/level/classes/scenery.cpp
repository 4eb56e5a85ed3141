#include "common/level/classes/rows.hpp"

namespace handfast::rows {

std::vector<ClassSpec> scenery() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::District, "district", Geometry::Spot, false,
     "Sets the look and the music of its street, from here to the next district.",
     {file(Music, "music", "An Ogg Vorbis file, or the name of one of the game's own pieces.")}},
  };
  // clang-format on
}

}  // namespace handfast::rows
