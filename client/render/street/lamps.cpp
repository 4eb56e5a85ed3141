#include "client/render/street/lamps.hpp"

#include <array>
#include <cstddef>

namespace handfast::render {
namespace {

constexpr float kLampDepth = -1.05F;
constexpr float kLampHeight = 3.1F;
constexpr float kCrook = 0.38F;

float side_of(const Object& lamp) { return lamp.id % 2 == 0 ? 1 : -1; }

// From its foot.
vec3 flame_of(const Object& lamp) {
  if (lamp.kind == ObjectClass::Lantern) return {0, 0.3F, 0};
  return {2 * kCrook * side_of(lamp), kLampHeight - 0.55F, 0};
}

Station foot_of(const World& world, const Object& lamp) {
  const Station foot = station_at(world, lamp.place());
  return {foot.point({0, 0, kLampDepth}), foot.along};
}

void model_post(const Modeller& iron, const Object& lamp) {
  iron.lathe({{0.13F, 0}, {0.12F, 0.35F}, {0.05F, 0.5F}, {0.045F, kLampHeight}}, 6);
  std::array<vec3, 9> crook{};
  for (std::size_t i = 0; i < crook.size(); ++i) {
    const vec2 way = unit(kPi * static_cast<float>(i) / (crook.size() - 1));
    crook[i] = {side_of(lamp) * kCrook * (1 - way.x), kLampHeight + kCrook * way.y, 0};
  }
  iron.tube(crook, {0.045F, 0.03F});
}

// How far above a point the nearest ceiling is, or else the top of the map.
float headroom_at(const Street& street, Vec2 point) {
  Fixed ceiling;
  street.edge_grid.for_each_near({{point.x, {}}, point}, [&](std::uint32_t index) {
    const Edge& edge = street.edges[index];
    const Fixed y = std::min(edge.from.y, edge.to.y);
    if (edge.to.x <= point.x && point.x < edge.from.x && y < point.y)
      ceiling = std::max(ceiling, y);
  });
  return std::max((point.y - ceiling).to_float(), 1.0F);
}

}  // namespace

Light light_of(const World& world, const Object& lamp) {
  return {foot_of(world, lamp).point(flame_of(lamp))};
}

void model_lantern(const Modeller& model) {
  const Modeller iron = model.painted(palette::kIron, Finish::Glowing);
  iron.lathe({{0, 0.22F}, {0.29F, 0.22F}, {0.06F, 0.42F}, {0.025F, 0.58F}}, 6);
  iron.lathe({{0, -0.33F}, {0.13F, -0.22F}, {0, -0.2F}}, 6);
  model.painted(rgb(0xFFF3D6), Finish::Glowing).lathe({{0.11F, -0.22F}, {0.21F, 0.22F}}, 6);
}

void model_lamp(Patch& patch, const World& world, const Object& lamp, Detail detail) {
  const Station foot = foot_of(world, lamp);
  const Modeller iron = Modeller{patch.mesh}.in(foot.matrix()).painted(palette::kIron);
  if (lamp.kind == ObjectClass::Lantern) {
    iron.painted(rgb(0x0A0A24), Finish::Glowing)
        .rod({0, 0.8F, 0}, kUp * headroom_at(world.street(lamp.street), lamp.area.foot()), 0.022F);
  } else if (detail == Detail::Sketch) {
    iron.tube({{}, kUp * kLampHeight}, vec2{0.07F}, 3);
  } else {
    model_post(iron, lamp);
  }
  if (detail != Detail::Sketch) model_lantern(iron.at(flame_of(lamp)));
  const vec3 flame = foot.point(flame_of(lamp));
  patch.sprites.push_back({flame, vec2{1.7F}, rgb(0xFFA868), 0.4F});
  patch.sprites.push_back({flame, vec2{0.62F}, palette::kLamplight, 0.7F});
}

}  // namespace handfast::render
