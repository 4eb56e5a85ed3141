#include "common/sim/trace.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "common/sim/edges.hpp"

namespace handfast {
namespace {

constexpr Fixed kHair = Fixed::ratio(1, 128);
constexpr Fixed kFastestSolid = 1_fx;

// For 0 <= part <= whole, however long the edge that they were measured against.
Fixed share_of(Wide part, Wide whole) {
  constexpr std::int64_t kRoomy = std::int64_t{1} << 44;
  const std::int64_t scale = whole.raw / kRoomy + 1;
  return Fixed::ratio(part.raw / scale, whole.raw / scale);
}

// Terrain's buried edges went when it was compiled. Those that a prop hides, or that are a prop's,
// come and go, so they are found by looking just outside the spot that was met.
bool is_buried(const Solids& solids, StreetId street, const Edge& edge, Vec2 spot, Vec2 normal,
               Ignoring ignoring) {
  const Vec2 onwards = with_length(edge.to - edge.from, kHair);
  if (is_within(spot - edge.from, kHair)) spot += onwards;
  if (is_within(spot - edge.to, kHair)) spot -= onwards;
  spot += normal * kHair;
  return solids.is_inside(street, {spot, spot}, ignoring);
}

// At a corner, the edge met most squarely wins. The order of the edges must not matter.
auto rank(const Touch& touch, Vec2 move) {
  return std::tuple{touch.share, dot(touch.normal, move), touch.owner, touch.normal.y,
                    touch.normal.x};
}

}  // namespace

std::optional<Touch> trace(const Solids& solids, Place from, Vec2 move, Ignoring ignoring) {
  const Vec2 end = from.position + move;
  const Box region = grown(box_around(from.position, end), {kFastestSolid, kFastestSolid});
  std::optional<Touch> first;
  for_each_edge(solids, from.street, region, ignoring, [&](Edge edge, Vec2 shift, auto* piece) {
    if (ignoring.thin_floors && edge.one_way && edge.outward().y < Fixed{}) return;
    edge.from += shift;
    edge.to += shift;
    // As the edge sees it from where it has got to.
    const Vec2 motion = piece != nullptr ? piece->motion : Vec2{};
    const Vec2 start = from.position + motion;
    const Vec2 way = end - start;

    // Heights above the edge, times its length.
    const Wide before = dot(edge.outward(), start - edge.from);
    const Wide after = dot(edge.outward(), end - edge.from);
    if (before < Wide{} || after >= Wide{}) return;
    if (sign(cross(way, edge.from - start).raw) * sign(cross(way, edge.to - start).raw) > 0) return;

    const Wide spare = std::max(before - product(length(edge.outward()), kHair), Wide{});
    const Touch touch{share_of(before, before - after),
                      start + way * share_of(spare, before - after),
                      with_length(edge.outward(), 1_fx), owner_of(piece), motion};
    if (first && rank(*first, move) <= rank(touch, move)) return;
    if (is_buried(solids, from.street, edge, start + way * touch.share, touch.normal, ignoring)) {
      return;
    }
    first = touch;
  });
  return first;
}

bool is_inside(const Solids& solids, Place place) {
  return solids.is_inside(place.street, {place.position, place.position});
}

bool is_in_sight(const Solids& solids, Place from, Vec2 to, EntityId except) {
  return !trace(solids, from, to - from.position, {.support = except, .thin_floors = true});
}

}  // namespace handfast
