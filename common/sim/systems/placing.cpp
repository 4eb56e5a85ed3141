#include "common/sim/systems/placing.hpp"

namespace handfast {
namespace {

constexpr Fixed kStride = 0.25_fx;
constexpr Fixed kFurthest = 12_fx;

bool is_free(const TickContext& tick, const Body& body, const Build& build) {
  const Box box = box_on(body.position, build.size);
  const auto is_in_the_way = [&](const Runner* runner) {
    const auto feet = tick.world.seen_from(body.street, runner->body.place());
    return feet && overlaps(box, box_on(*feet, tuning::kRunnerSize));
  };
  const bool is_crate = build.ignoring.self != kNoEntity;
  return !tick.solids.is_inside(body.street, box, build.ignoring) &&
         !(is_crate && std::ranges::any_of(tick.runners(), is_in_the_way));
}

bool move_to_free_spot(const TickContext& tick, Body& body, const Build& build) {
  Build ghost = build;
  ghost.ignoring.crates = true;
  for (Fixed far = kStride; far <= kFurthest; far += kStride) {
    for (const Vec2 way : {Vec2{{}, -far}, Vec2{-far, {}}, Vec2{far, {}}}) {
      Body moved = body;
      if (!Mover{tick.solids, moved, ghost}.shift(way) || !is_free(tick, moved, build)) continue;
      body = moved;
      return true;
    }
  }
  return false;
}

}  // namespace

void find_room(const TickContext& tick, Body& body, const Build& build) {
  if (!is_free(tick, body, build) && !move_to_free_spot(tick, body, build)) {
    // Walled in. Anything is better than staying inside, and there is always room above the map.
    constexpr Fixed kHighest = -2000_fx;
    while (body.position.y > kHighest && !is_free(tick, body, build)) body.position.y -= kStride;
  }
  Mover{tick.solids, body, build}.find_ground(kStride);
}

}  // namespace handfast
