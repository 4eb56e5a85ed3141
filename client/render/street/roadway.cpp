#include "client/render/street/roadway.hpp"

#include <algorithm>

#include "client/render/budget.hpp"
#include "client/render/dark/hall.hpp"
#include "client/render/street/lamps.hpp"
#include "client/render/street/overpasses.hpp"
#include "client/render/street/surfaces.hpp"

namespace handfast::render {
namespace {

constexpr int kStretchTiles = 24;
constexpr float kMargin = 5;  // for what juts out of a stretch

// For a plan that heaps its streets in one place.
constexpr std::size_t kMostParcelsNear = 1024;
constexpr std::size_t kMostNodesBelow = 2048;  // of the streets that one stretch may pass over
constexpr int kMostHalls = 64;                 // in one stretch

Stretch stretch_of(const Street& street, int index) {
  const auto from = static_cast<float>(index * kStretchTiles);
  return {from, std::min(from + kStretchTiles, street.size.x.to_float())};
}

// Of a stretch and all that reaches `behind` it.
Bounds bounds_of(const World& world, StreetId id, Stretch stretch, float behind) {
  const float margin = kMargin + behind / 3;
  const float height = world.street(id).size.y.to_float() + kViaductDrop;
  Bounds bounds;
  for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    const Station top = station_at(world, id, {glm::mix(stretch.from, stretch.to, share), 0});
    for (const vec3 point : {top.origin, top.point({0, 0, -behind})}) {
      bounds.include(point + margin + kUp * behind / 4.0F);
      bounds.include(point - margin - kUp * height);
    }
  }
  return bounds;
}

bool is_hall_along(const Object& object, Stretch stretch) {
  return has_hall(object) && object.area.max.x.to_float() > stretch.from &&
         object.area.min.x.to_float() < stretch.to;
}

bool has_hall_along(const Street& street, Stretch stretch) {
  return std::ranges::any_of(street.objects,
                             [&](const Object& object) { return is_hall_along(object, stretch); });
}

}  // namespace

Roadway::Roadway(const World& world) : world_{world}, drawn_{drawn_parts(world)} {
  for (std::size_t number = 0; number < world.streets().size(); ++number) {
    const auto id = static_cast<StreetId>(number);
    const Street& street = world.street(id);
    // Half an arch, at a gate's cut, would not meet the other street's.
    std::erase_if(arches_.emplace_back(plan_arches(street)), [&](const Arch& arch) {
      return arch.centre.x - arch.radius < drawn_[id].from ||
             arch.centre.x + arch.radius > drawn_[id].to;
    });
    for (int index = 0; Fixed::from_int(index) * kStretchTiles < street.size.x; ++index) {
      const Stretch stretch = stretch_of(street, index);
      parcels_.push_back(
          {Parcel::Kind::Stretch, {id, index}, bounds_of(world, id, stretch, 0), kReach});
      if (!has_hall_along(street, stretch)) continue;
      parcels_.push_back(
          {Parcel::Kind::Hall, {id, index}, bounds_of(world, id, stretch, kHallDepth), kReach});
    }
  }
}

std::vector<Parcel> Roadway::parcels_near(vec3 eye, float margin) const {
  std::vector<Parcel> near;
  for (const Parcel& parcel : parcels_) {
    if (parcel.bounds.distance_to(eye) < kReach + margin) near.push_back(parcel);
  }
  if (near.size() <= kMostParcelsNear) return near;
  std::ranges::stable_sort(near, {},
                           [&](const Parcel& parcel) { return parcel.bounds.distance_to(eye); });
  near.resize(kMostParcelsNear);
  return near;
}

// Those that have a lower bottom edge and come near it, other than at a seam.
std::vector<StreetId> Roadway::streets_below(const Parcel& parcel) const {
  const Street& own = world_.street(street_of(parcel));
  std::vector<StreetId> streets;
  std::size_t nodes = 0;
  for (const Parcel& other : parcels_) {
    const StreetId id = street_of(other);
    const bool meets = all(lessThan(other.bounds.min, parcel.bounds.max)) &&
                       all(lessThan(parcel.bounds.min, other.bounds.max));
    if (!meets || world_.street(id).base_height >= own.base_height) continue;
    const bool joined =
        (own.at_start && own.at_start->to == id) || (own.at_end && own.at_end->to == id);
    if (joined || (!streets.empty() && streets.back() == id)) continue;
    streets.push_back(id);
    nodes += world_.street(id).path.spec().nodes.size() + 1;
    if (nodes >= kMostNodesBelow) break;
  }
  return streets;
}

Patch Roadway::build(const Parcel& parcel, Detail detail) const {
  const StreetId id = street_of(parcel);
  const Street& street = world_.street(id);
  Stretch stretch = stretch_of(street, parcel.index.y);
  stretch.fine = detail == Detail::Fine;
  stretch.sketch = detail == Detail::Sketch;
  Patch patch;
  const Modeller model{patch.mesh};
  if (parcel.kind == Parcel::Kind::Hall) {
    int halls = 0;
    for (const Object& object : street.objects) {
      if (!is_hall_along(object, stretch) || ++halls > kMostHalls || is_full(patch)) continue;
      model_hall(model, street, object, stretch);
    }
    bend(patch.mesh, 0, world_, id);
    return patch;
  }
  Stretch terrain = stretch;
  terrain.from = std::max(stretch.from, drawn_[id].from);
  terrain.to = std::min(stretch.to, drawn_[id].to);
  if (terrain.from < terrain.to) {
    model_edges(patch.mesh, street, terrain);
    model_hazards(patch.mesh, street, terrain);
    const Stretch with_arches{terrain.from - kMargin, terrain.to + kMargin};
    model_masonry(patch.mesh, street,
                  {arches_[id], overpasses_of(world_, id, with_arches, streets_below(parcel))},
                  terrain);
  }
  bend(patch.mesh, 0, world_, id);

  for (const Object& object : street.objects) {
    const float x =
        std::clamp(object.area.foot().x.to_float(), 0.0F, street.size.x.to_float() - 0.5F);
    if (is_lamp(object) && stretch.holds(x) && !is_full(patch))
      model_lamp(patch, world_, object, detail);
  }
  return patch;
}

}  // namespace handfast::render
