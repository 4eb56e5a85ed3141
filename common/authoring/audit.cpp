#include "common/authoring/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/authoring/audit_ways.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/text.hpp"

namespace handfast::authoring {
namespace {

// A bend towards the camera is clear if it keeps within one of these.
struct ClearBend {
  double degrees = 0;
  double radius = 0;
};
constexpr std::array<ClearBend, 4> kClearBends{{{30, 0}, {60, 4}, {120, 12}, {180, 16}}};
constexpr int kLongestBend = 51;  // tiles: the last of those
constexpr double kSplineSlack = 1.1;
constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

bool is_clear(double degrees, int tiles) {
  return std::ranges::any_of(kClearBends, [&](ClearBend bend) {
    return degrees <= bend.degrees * kSplineSlack &&
           tiles * kSplineSlack >= bend.radius * degrees / kDegreesPerRadian;
  });
}

// How far the road has turned to the right at each whole tile, some way on past the street's end.
std::vector<double> turning_along(const World& world, const Street& first) {
  std::vector<double> turned{0};
  PlanPoint heading = first.path.at(0).heading;
  const Street* street = &first;
  double start = 0;
  for (int x = 1; x < first.size.x.floor() + kLongestBend; ++x) {
    if (x - start > street->size.x.to_double()) {
      if (!street->at_end) break;
      start += street->size.x.to_double();
      street = &world.street(street->at_end->to);
    }
    const PlanPoint ahead = street->path.at(x - start).heading;
    turned.push_back(turned.back() +
                     std::atan2(cross(heading, ahead), dot(heading, ahead)) * kDegreesPerRadian);
    heading = ahead;
  }
  return turned;
}

// Tells of the shortest stretch that hides, if there is one.
void audit_bends(const World& world, const Street& street, const Source& source,
                 Findings& findings) {
  const std::vector<double> turned = turning_along(world, street);
  for (int tiles = 1; tiles <= kLongestBend; ++tiles) {
    for (int x = 0; x + tiles < std::ssize(turned); ++x) {
      const double degrees = turned[x + tiles] - turned[x];
      if (is_clear(degrees, tiles)) continue;
      if (x >= street.size.x.floor()) return;  // it is the next street's
      findings.fault(source, "from x = " + std::to_string(x) + " it bends " +
                                 number_text(std::round(degrees)) + " degrees to the right in " +
                                 std::to_string(tiles) + " tiles, which hides the runners");
      return;
    }
  }
}

// From the start, or from a checkpoint at which a new room may begin.
std::vector<bool> reachable_streets(const World& world) {
  std::vector<bool> reached(world.streets().size());
  std::vector<StreetId> waiting{world.object(world.start()).street};
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) {
      if (object.kind == ObjectClass::Checkpoint && object.flag(Property::Open)) {
        waiting.push_back(object.street);
      }
    }
  }
  while (!waiting.empty()) {
    const StreetId id = waiting.back();
    waiting.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    for (const auto& seam : {world.street(id).at_start, world.street(id).at_end}) {
      if (seam) waiting.push_back(seam->to);
    }
    for (const Way& way : world.street(id).ways) {
      if (way.kind == ObjectClass::Drop || way.leftwards || way.rightwards)
        waiting.push_back(way.to);
    }
  }
  return reached;
}

void audit_checkpoints(const CompiledWorld& compiled, const Street& street, Findings& findings) {
  const Object& start = compiled.world.object(compiled.world.start());
  for (const Object& object : street.objects) {
    if (object.kind != ObjectClass::Checkpoint) continue;
    const Source& source = compiled.object_sources.at(object.name);
    if (auto safe = check_spawn(street, object.area.foot()); !safe) {
      findings.fault(source, safe.error().message);
    }
    if (object.flag(Property::Start) && object.id != start.id) {
      findings.fault(source, "the game already starts at " + quote(start.name));
    }
  }
}

void audit_sections(const CompiledWorld& compiled, const Street& street, Findings& findings) {
  for (const Object& object : street.objects) {
    if (object.kind != ObjectClass::Section || !object.text(Property::Subject).empty()) continue;
    findings.warn(compiled.object_sources.at(object.name),
                  "a section needs a checkpoint in 'from', or `verify` cannot search it");
  }
}

}  // namespace

void audit(const CompiledWorld& compiled, Findings& findings) {
  const World& world = compiled.world;
  // A street that was left out for a fault would make all beyond it look cut off.
  const std::vector<bool> reached = reachable_streets(world);
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    audit_checkpoints(compiled, street, findings);
    audit_sections(compiled, street, findings);
    audit_ways(compiled, street, findings);
    audit_bends(world, street, compiled.street_sources[id], findings);
    if (compiled.complete && !reached[id]) {
      findings.fault(compiled.street_sources[id], "no way leads to it from the start");
    }
  }
}

}  // namespace handfast::authoring
