#include "common/level/classes/rows.hpp"

namespace handfast::rows {

std::vector<ClassSpec> scenery() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::District, "district", Geometry::Spot, false,
     "Sets the look and the music of its street, from here to the next district.",
     {choice(DistrictStyle, "style", {"domes", "towers", "gardens", "spires"},
             "What is built round about, and the colour of its air."),
      whole(DistrictSeed, "seed", 0, 0, 9999, "Another number gives other houses."),
      file(Music, "music", "An Ogg Vorbis file, or the name of one of the game's own pieces."),
      text(Title, "title", "What players call it. Those with one title are one district, and are timed."),
      text(Subject, "checkpoint", "Its first checkpoint, where a finished game may begin again."),
      whole(Order, "number", 0, 0, 99, "Its place in the story. Give it beside `checkpoint`.")}},
    {ObjectClass::Dark, "dark", Geometry::Area, false,
     "A place that only lamps, lanterns, fire and potions light. Runners carry lanterns in it.",
     {flag(Hall, "hall", true, "A vaulted hall stands behind it, in place of the city."),
      flag(Flooded, "flooded", false, "Still water lies along its bottom edge, as scenery.")}},
    {ObjectClass::Lantern, "lantern", Geometry::Spot, false, "A lamp that hangs on a chain.", {}},
  };
  // clang-format on
}

}  // namespace handfast::rows
