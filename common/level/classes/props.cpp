#include <string>

#include "common/level/classes/rows.hpp"
#include "common/level/limits.hpp"
#include "common/level/object.hpp"

namespace handfast::rows {
namespace {

Result<> check_door_speed(const Object& door) {
  const Vec2 slide{door.number(Property::SlideX), door.number(Property::SlideY)};
  const Fixed way = slide == Vec2{} ? door.area.size().y : length(slide);
  if (way <=
      Fixed::ratio(std::int64_t{kMaxDoorSpeed} * door.ticks(Property::Seconds), kTicksPerSecond))
    return {};
  return fail("it opens at more than " + std::to_string(kMaxDoorSpeed) +
              " tiles a second; give it more seconds");
}

}  // namespace

std::vector<ClassSpec> props() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::Checkpoint, "checkpoint", Geometry::Spot, false,
     "Runners who pass it come back to it after a fall.",
     {flag(Start, "start", false, "A new game begins here."),
      flag(Open, "open", false, "A new room may ask to begin here."),
      flag(Lanterns, "lanterns", false, "Runners who begin or come back here are given lanterns.")}},
    {ObjectClass::Marker, "marker", Geometry::Spot, false, "A named place for routes.", {}},
    {ObjectClass::Lamp, "lamp", Geometry::Spot, false, "A street lamp.", {}},
    {ObjectClass::Crate, "crate", Geometry::Area, false,
     "A block to push, pull, stack and stand on.",
     {flag(Heavy, "heavy", false, "It takes both runners."),
      wired_to("Switches that recall it to where it was placed.")}},
    {ObjectClass::Blocker, "blocker", Geometry::Terrain, false,
     "A shape that is solid on the chosen sides.",
     {shape(), flag(SolidTop, "solid_top", true, "It stops what comes from above."),
      flag(SolidRight, "solid_right", true, "It stops what comes from the right."),
      flag(SolidBottom, "solid_bottom", true, "It stops what comes from below."),
      flag(SolidLeft, "solid_left", true, "It stops what comes from the left."), material(), rough()}},
    {ObjectClass::Barricade, "barricade", Geometry::Terrain, false,
     "A line, flat or sloped, that blocks in one direction.",
     {choice(Acts, "acts_as", {"floor", "ceiling", "left_wall", "right_wall"},
             "A left wall stops what moves left."), material(), rough()}},
    {ObjectClass::Hazard, "hazard", Geometry::Terrain, false, "Thorns that hurt and knock back.",
     {shape(), whole(Damage, "damage", 1, 1, 100, "The health that a touch takes.")}},
    {ObjectClass::Ladder, "ladder", Geometry::Area, false, "Climbed with up and down.", {}},
    {ObjectClass::Post, "post", Geometry::Spot, false,
     "A linked runner grabs it to sling the partner.", {}},
    {ObjectClass::Platform, "platform", Geometry::Track, false,
     "Its top follows a polyline back and forth, or a polygon in a loop.",
     {number(Width, "width", 3_fx, 0.5_fx, 16_fx, "In tiles."),
      number(Height, "height", 0.5_fx, 0.25_fx, 16_fx, "In tiles."),
      number(Speed, "speed", 3_fx, 0.25_fx, 15_fx, "In tiles a second."),
      duration(Pause, "pause", 0, "How long it waits at each end, or once in a loop."),
      flag(OneWay, "one_way", false, "Only its top is solid."), material(),
      wired_to("Switches that make it run. With none it always runs."), needs_all(), inverted(),
      raises("A flag that it raises when it runs, and that then keeps it running.")}},
    {ObjectClass::Door, "door", Geometry::Area, false, "A solid that slides open.",
     {number(SlideX, "slide_x", 0_fx, -32_fx, 32_fx, "Tiles to the right when open."),
      number(SlideY, "slide_y", 0_fx, -32_fx, 32_fx,
             "Tiles down when open. With both 0 it rises by its height."),
      seconds(30, 6, "How long it takes to open."), wired_to("Switches that open it."),
      needs_all(), inverted(),
      raises("A flag that it raises when it opens, and that then keeps it open.")},
     check_door_speed},
    {ObjectClass::Plate, "plate", Geometry::Area, true, "On while enough weight stands in it.",
     {whole(Weight, "weight", 1, 1, 8, "A runner or a crate weighs 1, a heavy crate 2.")}},
    {ObjectClass::Lever, "lever", Geometry::Spot, true, "Each use turns it on or off.",
     {flag(Fragile, "shootable", false, "A shot moves it too.")}},
    {ObjectClass::Winch, "winch", Geometry::Spot, true, "On while a runner holds it.",
     {choice(Property::WorkedBy, "worked_by", {"hand", "crate", "either"},
             "Unless it is only for a hand, it stops crates, and one that is against it jams it on.")}},
    {ObjectClass::Timer, "timer", Geometry::Spot, true,
     "On while its wires are, and for a time after.",
     {seconds(180, 1, "How long it stays on."), wired_to("Switches that start it."), needs_all(),
      inverted()}},
    {ObjectClass::Tree, "tree", Geometry::Area, false,
     "It breaks when both runners push it, and falls to make a bridge.",
     {side("The way that it falls."), wired_to("Switches that fell it."), needs_all(),
      flag(Fragile, "burns", false, "Fire fells it."),
      raises("A flag that it raises when it falls, and that then keeps it down.")}},
    {ObjectClass::Bridge, "bridge", Geometry::Span, false, "A rope bridge between two anchors.",
     {number(Hang, "hang", 1_fx, 0.25_fx, 8_fx, "How far a load at its centre sinks, in tiles."),
      number(Stretch, "stretch", 0_fx, 0_fx, 2_fx, "How much further for each runner's weight, up to four."),
      whole(Segments, "segments", 6, 4, 8, "The rigid pieces of its collider."),
      side("The anchor that it hangs from when cut, and extends from."),
      wired_to("Switches that extend it. With none it is always out."), needs_all(), inverted(),
      wires(CutBy, "cut_by", "Switches that cut it."),
      flag(Fragile, "frail", true, "Fire or a shot at the anchor that it does not keep cuts it."),
      seconds(0, 0, "How long after a cut it grows back. 0 is never."),
      raises("A flag that keeps it out once its wires extend it. With no wires, it keeps it cut.")}},
  };
  // clang-format on
}

}  // namespace handfast::rows
