#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "client/render/tools/parts.hpp"
#include "common/sim/aiming.hpp"
#include "common/sim/flight.hpp"

namespace handfast::render {
namespace {

Colour colour_of(ProjectileKind kind) {
  if (kind == ProjectileKind::Shot) return palette::kTeal;
  return kind == ProjectileKind::FirePotion ? kFlame : kQuickstone;
}

// From where it is back to where it was. An arc is a function of the tick, so no past is kept.
vec2 way_back(const Projectile& projectile, float age, float ticks) {
  const auto at = [&](float when) {
    const float drop = drop_after(projectile.kind, Fixed::nearest(when)).to_float();
    return upright(projectile.launch) * when - vec2{0, drop};
  };
  return at(age - ticks) - at(age);
}

void add_trail(Sprites& sprites, const World& world, const Projectile& projectile, Spot spot,
               float age) {
  constexpr int kPuffs = 22;
  constexpr float kTrailTicks = 11;
  for (int puff = 1; puff <= kPuffs; ++puff) {
    const float share = static_cast<float>(puff) / kPuffs;
    if (share * kTrailTicks > age) return;
    const vec2 place = spot.position + way_back(projectile, age, share * kTrailTicks);
    sprites.push_back({station_at(world, spot.street, place).origin,
                       vec2{glm::mix(0.27F, 0.08F, share)}, colour_of(projectile.kind),
                       0.8F * (1 - share * share), SpriteShape::Cloud});
  }
}

void model_flask(const Modeller& model, Colour brew) {
  model.painted(brew, Finish::Glowing).ball({}, 0.23F);
  model.painted(palette::kCream, Finish::Glowing).lathe({{0.1F, 0.17F}, {0.075F, 0.36F}}, 6);
  model.painted(palette::kIron).lathe({{0.11F, 0.36F}, {0.11F, 0.45F}, {0, 0.45F}}, 6);
}

void add_dot(Sprites& overlay, vec3 centre, float radius, Colour colour, float opacity) {
  overlay.push_back(
      {centre, vec2{radius + 0.04F}, palette::kInk, 0.8F * opacity, SpriteShape::Disc});
  overlay.push_back({centre, vec2{radius}, colour, opacity, SpriteShape::Disc});
}

}  // namespace

void model_projectiles(Patch& patch, const World& world, const Frame& frame) {
  const State& before = earlier(frame);
  for (const auto& [id, projectile] : frame.current->spawned.projectiles) {
    const Projectile* was = before.spawned.projectiles.find(id);
    const Spot spot =
        spot_between(world, frame, id, place_at(was != nullptr ? *was : projectile, before.tick),
                     place_at(projectile, frame.current->tick));
    const Station station = station_at(world, spot);
    const Modeller model = Modeller{patch.mesh}.in(station.matrix());
    const Colour colour = colour_of(projectile.kind);
    const auto life = static_cast<float>(ballistics_of(projectile.kind).life);
    const float age = std::min(ticks_since(frame, projectile.since), life);
    if (projectile.kind == ProjectileKind::Shot) {
      model.painted(mix(colour, palette::kLip, 0.6F), Finish::Glowing).ball({}, 0.2F);
    } else {
      model_flask(model.rolled(std::copysign(0.2F * age, -projectile.launch.x.to_float())), colour);
    }
    add_trail(patch.sprites, world, projectile, spot, age);
    patch.sprites.push_back({station.origin, vec2{0.75F}, colour, 0.55F});
    patch.lights.push_back({station.origin, colour, 3, 0.6F});
  }
}

void add_aiming_arc(Sprites& overlay, const World& world, const Frame& frame, Seat seat) {
  constexpr std::size_t kTicksApart = 2;
  constexpr float kClosest = 0.55F;
  const Runner& runner = frame.current->runners[seat];
  if (!runner.tool.is_aiming()) return;
  const std::vector<Place> arc = flight_preview(world, *frame.current, runner);
  const Colour colour = mix(colour_of(projectile_from(runner, kNever).kind), palette::kLip, 0.3F);
  const float opacity = frame.followed[seat] ? 1 : 0.5F;

  // Dots mark ticks, so they crowd where it flies slowly and do not crawl as the aim moves.
  vec3 last = station_at(world, arc.front()).origin;
  for (std::size_t tick = kTicksApart; tick + 1 < arc.size(); tick += kTicksApart) {
    const vec3 centre = station_at(world, arc[tick]).origin;
    if (distance(centre, last) < kClosest) continue;
    last = centre;
    const float near = ease(150, 30, static_cast<float>(tick));
    add_dot(overlay, centre, 0.09F + 0.04F * near, colour, opacity * (0.6F + 0.4F * near));
  }
  add_dot(overlay, station_at(world, arc.back()).origin, 0.24F, colour, opacity);
}

}  // namespace handfast::render
