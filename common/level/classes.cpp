#include "common/level/classes.hpp"

#include <utility>

#include "common/base/time.hpp"
#include "common/math/fixed.hpp"

namespace handfast {
namespace {

using Text = std::string_view;

PropertySpec flag(Property key, Text name, bool fallback, Text help) {
  return {key, name, PropertyType::Flag, fallback ? 1 : 0, 0, 1, {}, help};
}

PropertySpec whole(Property key, Text name, int fallback, int least, int most, Text help) {
  return {key, name, PropertyType::Whole, fallback, least, most, {}, help};
}

PropertySpec number(Property key, Text name, Fixed fallback, Fixed least, Fixed most, Text help) {
  return {key, name, PropertyType::Number, fallback.raw, least.raw, most.raw, {}, help};
}

PropertySpec seconds(std::int32_t fallback_ticks, std::int32_t least_ticks, Text help) {
  constexpr std::int32_t kTenMinutes = 600 * kTicksPerSecond;
  return {Property::Seconds,
          "seconds",
          PropertyType::Seconds,
          fallback_ticks,
          least_ticks,
          kTenMinutes,
          {},
          help};
}

PropertySpec choice(Property key, Text name, std::vector<Text> choices, Text help) {
  const auto last = static_cast<std::int32_t>(choices.size()) - 1;
  return {key, name, PropertyType::Choice, 0, 0, last, std::move(choices), help};
}

PropertySpec wires(Property key, Text name, Text help) {
  return {key, name, PropertyType::Wires, 0, 0, 0, {}, help};
}

std::vector<ClassSpec> make_classes() {
  using enum Property;
  const auto global = flag(Global, "global", false, "It never resets when its street sleeps.");
  const auto needs_all = flag(NeedsAll, "needs_all", false, "Every wire must be on, not just one.");
  const auto inverted = flag(Inverted, "inverted", false, "It acts while its wires are off.");
  const auto material =
      choice(Material, "material", {"stone", "grass", "sand", "ice"}, "Sets its friction.");
  const auto rough = flag(Rough, "rough", false, "Its walls allow a wall slide and a wall jump.");
  const auto shape = choice(Shape, "shape",
                            {"box", "circle", "rising_line", "falling_line", "lower_left",
                             "lower_right", "upper_left", "upper_right"},
                            "What fills its rectangle. A triangle is named by its right angle.");
  const auto wired_to = [](Text help) { return wires(WiredTo, "wired_to", help); };
  const auto side = [](Text help) { return choice(Side, "side", {"right", "left"}, help); };

  // clang-format off
  return {
    {ObjectClass::Checkpoint, "checkpoint", Geometry::Spot, false,
     "Runners who pass it come back to it after a fall.",
     {flag(Start, "start", false, "A new game begins here."),
      flag(Open, "open", false, "A new room may ask to begin here.")}},
    {ObjectClass::Marker, "marker", Geometry::Spot, false, "A named place for routes.", {}},
    {ObjectClass::Lamp, "lamp", Geometry::Spot, false, "A street lamp.", {}},
    {ObjectClass::Crate, "crate", Geometry::Area, false,
     "A block to push, pull, stack and stand on.",
     {global, flag(Heavy, "heavy", false, "It takes both runners."),
      wired_to("Switches that recall it to where it was placed.")}},
    {ObjectClass::Blocker, "blocker", Geometry::Terrain, false,
     "A shape that is solid on the chosen sides.",
     {shape, flag(SolidTop, "solid_top", true, "It stops what comes from above."),
      flag(SolidRight, "solid_right", true, "It stops what comes from the right."),
      flag(SolidBottom, "solid_bottom", true, "It stops what comes from below."),
      flag(SolidLeft, "solid_left", true, "It stops what comes from the left."), material, rough}},
    {ObjectClass::Barricade, "barricade", Geometry::Terrain, false,
     "A line, flat or sloped, that blocks in one direction.",
     {choice(Acts, "acts_as", {"floor", "ceiling", "left_wall", "right_wall"},
             "A left wall stops what moves left."), material, rough}},
    {ObjectClass::Hazard, "hazard", Geometry::Terrain, false, "Thorns that hurt and knock back.",
     {shape, whole(Damage, "damage", 1, 1, 100, "The health that a touch takes.")}},
    {ObjectClass::Ladder, "ladder", Geometry::Area, false, "Climbed with up and down.", {}},
    {ObjectClass::Post, "post", Geometry::Spot, false,
     "A linked runner grabs it to sling the partner.", {}},
    {ObjectClass::Platform, "platform", Geometry::Track, false,
     "Its top follows a polyline back and forth, or a polygon in a loop.",
     {number(Width, "width", 3_fx, 0.5_fx, 16_fx, "In tiles."),
      number(Height, "height", 0.5_fx, 0.25_fx, 16_fx, "In tiles."),
      number(Speed, "speed", 3_fx, 0.25_fx, 15_fx, "In tiles a second."),
      flag(OneWay, "one_way", false, "Only its top is solid."), material,
      wired_to("Switches that make it run. With none it always runs."), needs_all, inverted,
      global}},
    {ObjectClass::Door, "door", Geometry::Area, false, "A solid that slides open.",
     {number(SlideX, "slide_x", 0_fx, -32_fx, 32_fx, "Tiles to the right when open."),
      number(SlideY, "slide_y", 0_fx, -32_fx, 32_fx,
             "Tiles down when open. With both 0 it rises by its height."),
      seconds(30, 6, "How long it takes to open."), wired_to("Switches that open it."), needs_all,
      inverted, global}},
    {ObjectClass::Plate, "plate", Geometry::Area, true, "On while enough weight stands in it.",
     {whole(Weight, "weight", 1, 1, 8, "A runner or a crate weighs 1, a heavy crate 2.")}},
    {ObjectClass::Lever, "lever", Geometry::Spot, true, "Each use turns it on or off.", {global}},
    {ObjectClass::Winch, "winch", Geometry::Spot, true, "On while a runner holds it.", {}},
    {ObjectClass::Timer, "timer", Geometry::Spot, true,
     "On while its wires are, and for a time after.",
     {seconds(180, 1, "How long it stays on."), wired_to("Switches that start it."), needs_all,
      inverted}},
    {ObjectClass::Tree, "tree", Geometry::Area, false,
     "It breaks when both runners push it, and falls to make a bridge.",
     {side("The way that it falls."), wired_to("Switches that fell it."), needs_all, global}},
    {ObjectClass::Bridge, "bridge", Geometry::Span, false, "A rope bridge between two anchors.",
     {number(Hang, "hang", 1_fx, 0.25_fx, 8_fx, "How far a load at its centre sinks, in tiles."),
      whole(Segments, "segments", 6, 4, 8, "The rigid pieces of its collider."),
      side("The anchor that it hangs from when cut, and extends from."),
      wired_to("Switches that extend it. With none it is always out."), needs_all, inverted,
      wires(CutBy, "cut_by", "Switches that cut it."),
      seconds(0, 0, "How long after a cut it grows back. 0 is never."), global}},
  };
  // clang-format on
}

}  // namespace

std::span<const ClassSpec> object_classes() {
  static const std::vector<ClassSpec> classes = make_classes();
  return classes;
}

const ClassSpec& spec_of(ObjectClass kind) {
  return object_classes()[static_cast<std::size_t>(kind)];
}

}  // namespace handfast
