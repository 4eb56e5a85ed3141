#include <cstdint>
#include <string>
#include <vector>

#include "common/level/classes/rows.hpp"
#include "common/level/limits.hpp"
#include "common/level/object.hpp"

namespace handfast::rows {
namespace {

// A wall eases in and out, so at its fastest it goes half as fast again as on average.
constexpr int kMaxWallSpeed = kMaxDoorSpeed * 2 / 3;

Result<> check_wall_speed(const Object& wall) {
  const Fixed way = length({wall.number(Property::SlideX), wall.number(Property::SlideY)});
  const std::int64_t ticks = wall.ticks(Property::Seconds);
  if (way <= Fixed::ratio(kMaxWallSpeed * ticks, kTicksPerSecond)) return {};
  return fail("it moves at more than " + std::to_string(kMaxWallSpeed) +
              " tiles a second; give it more seconds");
}

Result<> check_open_track(const Object& siding) {
  if (siding.points.front() != siding.points.back()) return {};
  return fail("it must be a polyline, and not a loop");
}

}  // namespace

std::vector<ClassSpec> works() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::ShiftingWall, "shifting_wall", Geometry::Area, false,
     "Masonry that moves, and carries or pushes what is in its way.",
     {number(SlideX, "slide_x", 0_fx, -32_fx, 32_fx, "Tiles to the right that it moves."),
      number(SlideY, "slide_y", 0_fx, -32_fx, 32_fx, "Tiles down that it moves."),
      seconds(2 * kTicksPerSecond, 6, "How long it takes to get there."),
      duration(Delay, "delay", 0, "How long it waits before it sets off."),
      duration(Pause, "pause", kTicksPerSecond, "With no wires, how long it rests at each end."),
      material(), rough(), wired_to("Switches that move it. With none it goes to and fro."),
      needs_all(), inverted(),
      raises("A flag that it raises when it is set off, and that then keeps it moved.")},
     check_wall_speed},
    {ObjectClass::LanternStand, "lantern_stand", Geometry::Area, false,
     "Gives a runner who touches it a lantern, which they cannot put down.",
     {flag(Takes, "takes", false, "It takes lanterns back instead.")}},
    {ObjectClass::LightLedge, "light_ledge", Geometry::Area, false,
     "A thin floor that is there only while the runners' lanterns shine on one spot of it.",
     {number(Reach, "reach", 6_fx, 1_fx, 24_fx, "How near a lantern must be, in tiles."),
      whole(Lanterns, "lanterns", 2, 1, 2, "How many it takes."),
      seconds(30, 12, "How long it outlasts the light.")}},
    {ObjectClass::Kerb, "kerb", Geometry::Area, false, "It stops crates, and nothing else.", {}},
    {ObjectClass::Siding, "siding", Geometry::Track, false,
     "A second track for a platform. It begins on the first, and leads there and back.",
     {text(Subject, "platform", "Left empty, it is the one on whose track it begins."),
      wired_to("Switches that send the platform along it."), needs_all(), inverted()},
     check_open_track},
  };
  // clang-format on
}

}  // namespace handfast::rows
