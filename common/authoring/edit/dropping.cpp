// drop_seam() and drop_way(), of streets.hpp.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "common/authoring/atlas.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/edit/tilesets.hpp"
#include "common/authoring/plan_objects.hpp"
#include "common/authoring/text.hpp"
#include "common/level/ways.hpp"

namespace handfast::edit {
namespace {

using authoring::quote;

constexpr double kSeamReach = 24;  // tiles

// In the street's own coordinates.
std::optional<double> floor_at(const MapFile& map, double x) {
  const CellBox bounds = map.bounds();
  const auto floor = floor_under(map, {bounds.x + x, static_cast<double>(bounds.y)});
  return floor ? std::optional{*floor - bounds.y} : std::nullopt;
}

const PlanStreet* with_nearest(const Project& project, Point point, End end,
                               const PlanStreet* but) {
  const PlanStreet* best = nullptr;
  double least = kSeamReach;
  for (const PlanStreet& street : project.streets()) {
    const double x = end == End::Start ? 0 : length_of(project, street);
    const double gap = length(street.path->at(x).position - point);
    if (&street == but || gap >= least) continue;
    best = &street;
    least = gap;
  }
  return best;
}

// The one that the way leads out of comes first.
std::pair<StreetSpot, StreetSpot> streets_to_join(const Project& project, ObjectClass kind,
                                                  Point point) {
  std::vector<StreetSpot> near = streets_near(project, point, authoring::Atlas::kReach);
  if (near.empty()) refuse("no street passes within 8 tiles of there");
  const PlanStreet& nearest = *project.street(near.front().street);
  std::erase_if(near, [&](const StreetSpot& spot) {
    return spot.street != nearest.name &&
           (spot.street == nearest.next || project.street(spot.street)->next == nearest.name);
  });
  if (near.size() < 2) refuse("no second street passes within 8 tiles of there");
  const auto rank = [&](const StreetSpot& spot) {
    const PlanStreet& street = *project.street(spot.street);
    return authoring::rank_as_home(make_object(kind, {}, {}),
                                   {.size = {Fixed::nearest(length_of(project, street)), {}},
                                    .base_height = authoring::to_fixed({street.height, 0}).x},
                                   spot.x);
  };
  if (rank(near[1]) < rank(near[0])) return {near[1], near[0]};
  return {near[0], near[1]};
}

Figure figure_of_way(const Project& project, ObjectClass kind, const StreetSpot& spot,
                     const PlanStreet& other) {
  const MapPtr map = need(project.need_map(spot.street));
  const CellBox bounds = map->bounds();
  Point size = authoring::size_of_way(kind);
  double left = std::round(spot.x - size.x / 2);
  if (kind == ObjectClass::Gate) {
    const double start =
        std::round(nearest_on(project, *project.street(spot.street), other.path->at(0).position).x);
    if (const double shared = bounds.width - start; shared >= 2 && shared <= kLongestOverlap) {
      left = start;
      size.x = shared;
    }
  }
  std::optional<double> foot;
  if (kind == ObjectClass::Drop) foot = bounds.height;
  // A mouth stands over its gap, level with the floor beside it.
  for (const double x : {left - 0.5, left + size.x + 0.5, left + size.x / 2}) {
    if (!foot) foot = floor_at(*map, x);
  }
  if (!foot) refuse(quote(spot.street) + " has no floor there");
  return Figure::box({bounds.x + left, bounds.y + *foot - size.y}, size);
}

}  // namespace

Result<> drop_seam(Project& project, Point point) {
  return as_step(project, "Seam", [&] {
    need(project.need_map(kPlan));
    const PlanStreet* ending = with_nearest(project, point, End::Finish, nullptr);
    const PlanStreet* starting = with_nearest(project, point, End::Start, ending);
    if (ending == nullptr || starting == nullptr) {
      refuse("a seam needs one street's end and another's start within 24 tiles");
    }
    const PlanStreet first = *ending;
    const PlanStreet second = *starting;
    need(join(project, first.name, second.name));
    const MapPtr before = need(project.need_map(first.name));
    const MapPtr after = need(project.need_map(second.name));
    const auto last_floor = floor_at(*before, before->bounds().width);
    const auto first_floor = floor_at(*after, 0);
    if (!last_floor || !first_floor) return;
    const double altitude = first.height + before->bounds().height - *last_floor;
    set_height(project, second.name, altitude - (after->bounds().height - *first_floor));
  });
}

Result<ObjectRef> drop_way(Project& project, ObjectClass kind, Point point, std::string_view name) {
  return as_step(project, "Place " + std::string{spec_of(kind).name}, [&] {
    if (!is_way(kind)) refuse("only an alley, a gate or a drop joins two streets");
    need(project.need_map(kPlan));
    auto [home, far] = streets_to_join(project, kind, point);
    const PlanStreet other = *project.street(far.street);
    // Where they meet, and not just where it was dropped.
    home = nearest_on(project, *project.street(home.street), other.path->at(far.x).position);
    return need(place(project, home.street,
                      {std::string{spec_of(kind).name},
                       std::string{name},
                       figure_of_way(project, kind, home, other),
                       {{"to", other.name}}}));
  });
}

}  // namespace handfast::edit
