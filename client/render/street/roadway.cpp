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

// How far the scenery that belongs to a street reaches behind it.
float depth_behind(const Street& street) {
  return std::ranges::any_of(street.objects, has_hall) ? kHallDepth : 0;
}

}  // namespace

Roadway::Roadway(const World& world) : world_{world} {
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    arches_.push_back(plan_arches(street));
    const float behind = depth_behind(street);
    for (int index = 0; Fixed::from_int(index) * kStretchTiles < street.size.x; ++index) {
      const Stretch stretch = stretch_of(street, index);
      Bounds bounds;
      for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const vec2 along_top{glm::mix(stretch.from, stretch.to, share), 0};
        const Station top = station_at(world, static_cast<StreetId>(id), along_top);
        for (const vec3 point : {top.origin, top.point({0, 0, -behind})}) {
          bounds.include(point + kMargin + behind / 3);
          bounds.include(point - kMargin - behind / 3 -
                         kUp * (street.size.y.to_float() + kViaductDrop));
        }
      }
      parcels_.push_back({Parcel::Kind::Stretch, {id, index}, bounds, kReach});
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
  model_edges(model, street, stretch);
  model_hazards(model, street, stretch);
  model_masonry(model, street, arches_[id], stretch);
  for (const Object& object : street.objects) {
    if (has_hall(object)) model_hall(model, street, object, stretch);
  }
  bend(patch.mesh, 0, world_, id);

  for (const Object& object : street.objects) {
    const float x =
        std::clamp(object.area.foot().x.to_float(), 0.0F, street.size.x.to_float() - 0.5F);
    if (is_lamp(object) && stretch.holds(x)) model_lamp(patch, world_, object);
  }
  return patch;
}

}  // namespace handfast::render
