#include "client/render/street/roadway.hpp"

#include "client/render/dark/hall.hpp"
#include "client/render/street/lamps.hpp"
#include "client/render/street/surfaces.hpp"

namespace handfast::render {
namespace {

constexpr int kStretchTiles = 24;
constexpr float kMargin = 5;  // for what juts out of a stretch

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
      bounds.include(point + margin);
      bounds.include(point - margin - kUp * height);
    }
  }
  return bounds;
}

bool has_hall_along(const Street& street, Stretch stretch) {
  return std::ranges::any_of(street.objects, [&](const Object& object) {
    return has_hall(object) && object.area.max.x.to_float() > stretch.from &&
           object.area.min.x.to_float() < stretch.to;
  });
}

}  // namespace

Roadway::Roadway(const World& world) : world_{world} {
  for (std::size_t number = 0; number < world.streets().size(); ++number) {
    const auto id = static_cast<StreetId>(number);
    const Street& street = world.street(id);
    arches_.push_back(plan_arches(street));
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
  return near;
}

Patch Roadway::build(const Parcel& parcel, Detail detail) const {
  const StreetId id = street_of(parcel);
  const Street& street = world_.street(id);
  Stretch stretch = stretch_of(street, parcel.index.y);
  stretch.fine = detail == Detail::Fine;
  Patch patch;
  const Modeller model{patch.mesh};
  if (parcel.kind == Parcel::Kind::Hall) {
    for (const Object& object : street.objects) {
      if (has_hall(object)) model_hall(model, street, object, stretch);
    }
    bend(patch.mesh, 0, world_, id);
    return patch;
  }
  model_edges(model, street, stretch);
  model_hazards(model, street, stretch);
  model_masonry(model, street, arches_[id], stretch);
  bend(patch.mesh, 0, world_, id);

  for (const Object& object : street.objects) {
    const float x =
        std::clamp(object.area.foot().x.to_float(), 0.0F, street.size.x.to_float() - 0.5F);
    if (is_lamp(object) && stretch.holds(x)) model_lamp(patch, world_, object);
  }
  return patch;
}

}  // namespace handfast::render
