#include "client/render/street/roadway.hpp"

#include "client/render/street/surfaces.hpp"

namespace handfast::render {
namespace {

constexpr int kStretchTiles = 24;
constexpr float kMargin = 5;  // for what juts out of a stretch

constexpr float kLampDepth = -1.05F;
constexpr float kLampHeight = 3.1F;
constexpr float kCrook = 0.38F;

Stretch stretch_of(const Street& street, int index) {
  const auto from = static_cast<float>(index * kStretchTiles);
  return {from, std::min(from + kStretchTiles, street.size.x.to_float())};
}

float side_of(const Object& lamp) { return lamp.id % 2 == 0 ? 1 : -1; }

// From the foot of its post.
vec3 flame_of(const Object& lamp) { return {2 * kCrook * side_of(lamp), kLampHeight - 0.55F, 0}; }

Station post_of(const World& world, const Object& lamp) {
  const Station foot = station_at(world, lamp.place());
  return {foot.point({0, 0, kLampDepth}), foot.along};
}

void model_lamp(Patch& patch, const World& world, const Object& lamp) {
  const Station post = post_of(world, lamp);
  const Modeller iron = Modeller{patch.mesh}.in(post.matrix()).painted(palette::kIron);
  iron.lathe({{0.13F, 0}, {0.12F, 0.35F}, {0.05F, 0.5F}, {0.045F, kLampHeight}}, 6);
  std::array<vec3, 9> crook{};
  for (std::size_t i = 0; i < crook.size(); ++i) {
    const vec2 way = unit(kPi * static_cast<float>(i) / (crook.size() - 1));
    crook[i] = {side_of(lamp) * kCrook * (1 - way.x), kLampHeight + kCrook * way.y, 0};
  }
  iron.tube(crook, {0.045F, 0.03F});

  const Modeller lantern = iron.at(flame_of(lamp));
  lantern.lathe({{0, 0.22F}, {0.29F, 0.22F}, {0.06F, 0.42F}, {0.025F, 0.58F}}, 6);
  lantern.lathe({{0, -0.33F}, {0.13F, -0.22F}, {0, -0.2F}}, 6);
  lantern.painted(rgb(0xFFF3D6), Finish::Glowing).lathe({{0.11F, -0.22F}, {0.21F, 0.22F}}, 6);
  const vec3 flame = post.point(flame_of(lamp));
  patch.sprites.push_back({flame, vec2{1.7F}, rgb(0xFFA868), 0.4F});
  patch.sprites.push_back({flame, vec2{0.62F}, palette::kLamplight, 0.7F});
}

}  // namespace

Roadway::Roadway(const World& world) : world_{world} {
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    arches_.push_back(plan_arches(street));
    for (int index = 0; Fixed::from_int(index) * kStretchTiles < street.size.x; ++index) {
      const Stretch stretch = stretch_of(street, index);
      Bounds bounds;
      for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const vec2 along_top{glm::mix(stretch.from, stretch.to, share), 0};
        const vec3 top = station_at(world, static_cast<StreetId>(id), along_top).origin;
        bounds.include(top + kMargin);
        bounds.include(top - kMargin - kUp * (street.size.y.to_float() + kViaductDrop));
      }
      parcels_.push_back({Parcel::Kind::Stretch, {id, index}, bounds, kReach});
    }
    for (const Object& object : street.objects) {
      if (object.kind != ObjectClass::Lamp) continue;
      lamps_.push_back(post_of(world, object).point(flame_of(object)));
    }
  }
}

std::vector<Parcel> Roadway::parcels_near(vec3 eye) const {
  std::vector<Parcel> near;
  for (const Parcel& parcel : parcels_) {
    if (parcel.bounds.distance_to(eye) < kReach) near.push_back(parcel);
  }
  return near;
}

Patch Roadway::build(const Parcel& parcel) const {
  const auto id = static_cast<StreetId>(parcel.index.x);
  const Street& street = world_.street(id);
  const Stretch stretch = stretch_of(street, parcel.index.y);
  Patch patch;
  const Modeller model{patch.mesh};
  model_edges(model, street, stretch);
  model_hazards(model, street, stretch);
  model_masonry(model, street, arches_[id], stretch);
  bend(patch.mesh, 0, world_, id);

  for (const Object& object : street.objects) {
    const float x =
        std::clamp(object.area.foot().x.to_float(), 0.0F, street.size.x.to_float() - 0.5F);
    if (object.kind == ObjectClass::Lamp && stretch.holds(x)) model_lamp(patch, world_, object);
  }
  return patch;
}

}  // namespace handfast::render
