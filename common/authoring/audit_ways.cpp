#include "common/authoring/audit_ways.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "common/authoring/atlas.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/text.hpp"
#include "common/level/ways.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/ways.hpp"

namespace handfast::authoring {
namespace {

constexpr double kGateGap = 1;          // tiles between its two streets on the plan
constexpr double kGateAlignment = 0.9;  // the cosine of the angle between them

bool is_solid_at(const Street& street, Vec2 point) {
  const Box spot = box_on(point, {0.01_fx, 0.01_fx});
  bool is_solid = false;
  street.block_grid.for_each_near(spot, [&](auto index) {
    const Polygon& shape = street.blocks[index].shape;
    is_solid = is_solid || (shape.solid_edges != 0 && overlaps(shape, spot));
  });
  return is_solid;
}

Result<> check_arrivals(const Way& alley, const Street& other) {
  for (const int heading : {-1, 1}) {
    if (!alley.takes(heading)) continue;
    const Fixed side = heading > 0 ? alley.far.max.x : alley.far.min.x;
    for (const Fixed beyond : {tuning::kIntoAlley, tuning::kIntoAlley + tuning::kLinkedSpacing}) {
      const Vec2 feet{side + beyond * heading, alley.far.max.y};
      if (feet.x < Fixed{} || feet.x > other.size.x) continue;
      if (const auto safe = check_spawn(other, feet); !safe) {
        return fail("it comes out at x = " + std::to_string(feet.x.floor()) + " of " +
                    quote(other.name) + ", and " + safe.error().message);
      }
    }
  }
  return {};
}

// Only one of the two is drawn at each place, so the other must be the same. What lies below
// either map is the foot of the masonry, which nobody reaches.
Result<> check_overlap(const Way& gate, const Street& home, const Street& other) {
  const Vec2 shift = gate.shift();
  const Fixed last = std::min(home.size.x, other.size.x - shift.x);
  const Fixed bottom = std::min(home.size.y, other.size.y - shift.y);
  for (Fixed x = std::max(Fixed{}, -shift.x) + 0.5_fx; x < last; x += 1_fx) {
    for (Fixed y = std::max(Fixed{}, -shift.y) + 0.5_fx; y < bottom; y += 1_fx) {
      if (is_solid_at(home, {x, y}) == is_solid_at(other, Vec2{x, y} + shift)) continue;
      return fail("where " + quote(other.name) + " overlaps this street their terrain differs, " +
                  "first at tile " + std::to_string(x.floor()) + ", " + std::to_string(y.floor()));
    }
  }
  return {};
}

Result<> check_plan(const Way& way, const Street& home, const Street& other) {
  const PathPoint here = home.path.at(way.area.centre().x.to_double());
  const PathPoint there = other.path.at(way.far.centre().x.to_double());
  const double gap = length(there.position - here.position);
  const bool is_gate = way.kind == ObjectClass::Gate;
  if (gap > (is_gate ? kGateGap : Atlas::kReach)) {
    return fail("it leads to a place " + number_text(std::round(gap)) + " tiles away on the plan");
  }
  if (is_gate && dot(here.heading, there.heading) < kGateAlignment) {
    return fail(quote(other.name) + " runs another way there; a turn takes an alley");
  }
  return {};
}

Result<> check_use(const Way& way, const Street& home, const Street& other) {
  if (way.kind == ObjectClass::Alley) {
    if (way.leftwards || way.rightwards) return check_arrivals(way, other);
    return fail("nobody can turn into it: on either heading, one of its streets ends there");
  }
  if (is_overlap(way, home, other)) return check_overlap(way, home, other);
  const Vec2 middle{way.far.centre().x, way.kind == ObjectClass::Drop
                                            ? way.far.min.y
                                            : way.far.max.y - tuning::kShoulderHeight};
  if (is_solid_at(other, middle))
    return fail("it comes out inside a solid of " + quote(other.name));
  return {};
}

}  // namespace

void audit_ways(const CompiledWorld& compiled, const Street& street, Findings& findings) {
  const World& world = compiled.world;
  for (const Way& way : street.ways) {
    const Object& object = world.object(way.object);
    const Street& other = world.street(way.to);
    const bool is_way_back = object.street == way.to;
    if (is_way_back && way.kind != ObjectClass::Alley) continue;
    const auto sound =
        is_way_back ? check_arrivals(way, other) : check_plan(way, street, other).and_then([&] {
          return check_use(way, street, other);
        });
    if (!sound) findings.fault(compiled.object_sources.at(object.name), sound.error().message);
  }
}

}  // namespace handfast::authoring
