#include "client/render/enemies/enemies.hpp"

#include <optional>

#include "client/render/budget.hpp"
#include "client/render/enemies/costumes.hpp"
#include "client/render/enemies/signs.hpp"
#include "client/render/moment.hpp"
#include "common/sim/enemy_shapes.hpp"
#include "common/sim/systems/deeds.hpp"

namespace handfast::render {
namespace {

// Figures are drawn over all else, which only suits one near the street being followed.
constexpr float kFurthestFigure = 1.6F;
constexpr float kLongestWarning = 8;

// From a cutter's feet to the nearer anchor of its bridge.
std::optional<vec2> way_to_cut(const World& world, const State& state, const Object& object,
                               const Enemy& enemy) {
  if (breed_of(object).work.deed != Deed::Cut) return std::nullopt;
  const Object* bridge = bridge_to_cut(world, state, object, enemy);
  if (bridge == nullptr) return std::nullopt;
  std::optional<vec2> nearest;
  for (const Vec2 point : bridge->points) {
    const auto anchor = world.seen_from(enemy.body.street, {bridge->street, point});
    if (!anchor) continue;
    const vec2 way = upright(*anchor - enemy.body.position);
    if (!nearest || length(way) < length(*nearest)) nearest = way;
  }
  return nearest;
}

void model_body(const Modeller& feet, const Breed& breed, const Bearing& bearing) {
  // A flier pitches about its middle, and the rest lean from their feet.
  const float pivot = breed.gait == Gait::Hovers ? bearing.size.y / 2 : 0;
  const float lean = breed.gait == Gait::Hovers ? 3 * bearing.lean : bearing.lean;
  const Modeller body = feet.at({0, bearing.bob + pivot, -0.45F * bearing.size.x})
                            .turned(bearing.yaw)
                            .rolled(-lean)
                            .scaled(vec3{1, bearing.stretch, 1} * bearing.scale)
                            .at({0, -pivot, 0});
  model_garb(body, breed.costume, bearing);
  model_gear(body, breed.costume, bearing, breed.work.reach.max.x.to_float());
}

void add_shadow_and_light(Patch& props, const Station& feet, const View& view, const Breed& breed,
                          const Bearing& bearing, bool is_standing) {
  if (is_standing) {
    // Drawn a little nearer, or the floor would hide its lower half.
    props.sprites.push_back({feet.origin + normalize(view.eye.origin - feet.origin) * 0.9F,
                             vec2{0.85F, 0.17F} * bearing.size.x * bearing.scale, rgb(0x2A2660),
                             0.55F, SpriteShape::Cloud});
  }
  if (breed.costume.gear != Costume::Gear::Lantern) return;
  const vec3 flame = feet.point({0.6F * bearing.size.x * std::cos(bearing.yaw), 0.4F, 0.5F});
  props.sprites.push_back({flame, vec2{0.9F}, palette::kLamplight, 0.6F * bearing.scale});
  props.lights.push_back({flame, palette::kLamplight, 3, 0.6F * bearing.scale});
}

}  // namespace

void model_enemies(Mesh& figures, Patch& props, const World& world, const Frame& frame,
                   const View& view, float clock) {
  for (const auto& [id, enemy] : frame.current->enemies) {
    if (is_full(figures)) return;
    const Enemy* before = earlier(frame).enemies.find(id);
    const Place place = enemy.body.place();
    const Spot spot =
        spot_between(world, frame, id, before != nullptr ? before->body.place() : place, place);
    const Station feet = station_at(world, spot);
    if (view.depth_of(feet.origin) > kFurthestFigure * view.distance ||
        !view.sees({feet.origin - kLongestWarning, feet.origin + kLongestWarning})) {
      continue;
    }
    const Object& object = world.object(id);
    const Bearing bearing = bearing_of(object, enemy, frame, spot.position.x, clock);
    if (bearing.scale < 0.05F) continue;

    const Modeller model = Modeller{figures}.in(feet.matrix());
    model_body(model, breed_of(object), bearing);
    add_shadow_and_light(props, feet, view, breed_of(object), bearing, enemy.body.on_ground());
    if (bearing.is_ally || enemy.act == Act::Beaten) continue;
    model_weak_points(model.rolled(-bearing.lean * bearing.facing).at({0, 0, 0.25F}), object, enemy,
                      bearing);
    model_health(model, object, enemy, bearing);
    model_warning(model.at({0, 0, -0.35F}), object, enemy, bearing,
                  way_to_cut(world, *frame.current, object, enemy));
  }
}

}  // namespace handfast::render
