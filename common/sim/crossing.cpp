#include "common/sim/crossing.hpp"

#include <algorithm>

#include "common/sim/tuning/ways.hpp"

namespace handfast {
namespace {

bool is_near(const Way& way, Vec2 position) {
  return touches(grown(way.area, {tuning::kOverlapReach, tuning::kOverlapReach}),
                 {position, position});
}

bool cross_seam(const World& world, Place& place) {
  const Street& street = world.street(place.street);
  const bool is_before = place.position.x < Fixed{};
  if (!is_before && place.position.x < street.size.x) return false;
  const auto& seam = is_before ? street.at_start : street.at_end;
  if (seam) place = {seam->to, place.position + seam->shift};
  return seam.has_value();
}

bool put(Body& body, Place place) {
  body.street = place.street;
  body.position = place.position;
  return true;
}

// The runners may have gone on this tick or the last, as the caller's phase has it.
bool follow_runners(const World& world, const State& state, Place& place) {
  const auto has_just_passed = [&](const Way& gate, const Passage& passage) {
    return passage.by == ObjectClass::Gate && within(2, passage.at, state.tick) &&
           passage.from_street == place.street && passage.to_street == gate.to;
  };
  for (const Way& way : world.street(place.street).ways) {
    const auto there = taken_along(world, way, place.position);
    if (!there) continue;
    if (std::ranges::none_of(state.runners, [&](const Runner& runner) {
          return has_just_passed(way, runner.passage);
        })) {
      continue;
    }
    place = *there;
    return true;
  }
  return false;
}

}  // namespace

bool cross_ways(const World& world, Place& place) {
  const bool crossed = cross_seam(world, place);
  const Way* drop = drop_at(world, place);
  if (drop != nullptr) place = {drop->to, place.position + drop->shift()};
  return crossed || drop != nullptr;
}

bool cross_ways(const World& world, Body& body) {
  if (body.on_ground()) return cross_seam(world, body);
  Place place = body.place();
  return cross_ways(world, place) && put(body, place);
}

bool cross_seam(const World& world, Body& body) {
  Place place = body.place();
  return cross_seam(world, place) && put(body, place);
}

bool cross_ways(const World& world, const State& state, Place& place) {
  return follow_runners(world, state, place) || cross_ways(world, place);
}

std::optional<Place> taken_along(const World& world, const Way& gate, Vec2 position) {
  if (gate.kind != ObjectClass::Gate || !is_near(gate, position)) return std::nullopt;
  const Vec2 there = position + gate.shift();
  if (there.x <= Fixed{} || there.x >= world.street(gate.to).size.x) return std::nullopt;
  return Place{gate.to, there};
}

const Way* drop_at(const World& world, Place place) {
  const Street& street = world.street(place.street);
  for (const Way& way : street.ways) {
    if (way.kind != ObjectClass::Drop) continue;
    Box area = way.area;
    // One that reaches the bottom of its map has no bottom, so nothing is too fast for it.
    if (area.max.y >= street.size.y) area.max.y = std::max(area.max.y, place.position.y);
    if (touches(area, {place.position, place.position})) return &way;
  }
  return nullptr;
}

std::optional<Vec2> seen_through(const World& world, StreetId street, Place place) {
  if (place.street == street) return place.position;
  for (const Way& way : world.street(place.street).ways) {
    if (way.kind == ObjectClass::Alley || way.to != street) continue;
    if (is_near(way, place.position)) return place.position + way.shift();
  }
  // A drop has no way back in the tables, but a correction may undo one.
  for (const Way& way : world.street(street).ways) {
    if (way.kind == ObjectClass::Alley || way.to != place.street) continue;
    if (is_near(way, place.position - way.shift())) return place.position - way.shift();
  }
  return world.seen_from(street, place);
}

std::optional<Vec2> seen_by(const World& world, const Runner& viewer, const Runner& other) {
  const bool viewer_passed = viewer.passage.at > other.passage.at;
  const Passage& passage = (viewer_passed ? viewer : other).passage;
  const Body& ahead = (viewer_passed ? viewer : other).body;
  const Body& behind = (viewer_passed ? other : viewer).body;
  if (viewer.passage.at == other.passage.at || ahead.street == behind.street ||
      ahead.street != passage.to_street || behind.street != passage.from_street) {
    return seen_through(world, viewer.body.street, other.body.place());
  }
  return other.body.position + (passage.to - passage.from) * (viewer_passed ? 1 : -1);
}

}  // namespace handfast
