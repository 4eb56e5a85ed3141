#include "client/render/props/ways.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "client/render/budget.hpp"
#include "client/render/modeller.hpp"
#include "client/render/moment.hpp"
#include "common/sim/movement.hpp"

namespace handfast::render {
namespace {

constexpr Colour kPier = rgb(0x525CA8);
constexpr Colour kUnlit = rgb(0x6C72BC);
constexpr float kFurthest = 60;  // beyond the street that the camera follows

void model_pier(const Modeller& model, float bottom, float top) {
  const Modeller pier = model.painted(kPier);
  pier.block({0.42F, 0.42F}, bottom, top);
  pier.block({0.62F, 0.62F}, bottom, 0.3F);
  pier.block({0.62F, 0.62F}, top - 0.16F, top);
}

// Part of an ellipse, from one angle to another.
void model_arc(const Modeller& model, vec2 radii, vec2 angles, float thickness) {
  std::array<vec3, 19> line{};
  for (std::size_t i = 0; i < line.size(); ++i) {
    const float share = static_cast<float>(i) / (line.size() - 1);
    line[i] = {unit(glm::mix(angles.x, angles.y, share)) * radii, 0};
  }
  model.tube(line, vec2{thickness}, 6);
}

// Two linked rings: it takes both runners.
void model_clasp(const Modeller& model) {
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    const float side = role == Role::Alchemist ? -1 : 1;
    model_arc(model.at({0.26F * side, 0, 0})
                  .turned(0.25F * side)
                  .painted(colour_of(role), Finish::Glowing),
              vec2{0.42F}, {0, kTau}, 0.075F);
  }
}

void add_glow(Patch& patch, vec3 centre, float radius, float opacity) {
  patch.sprites.push_back({centre, vec2{radius}, palette::kLamplight, opacity});
}

// A round arch behind the street, with lights along the floor that run towards it from each side
// on which a pair would turn in.
void model_alley(Patch& patch, const World& world, StreetId street, const Way& alley, float swell,
                 float clock) {
  constexpr float kSpring = 3;
  const float half = alley.area.size().x.to_float() / 2 + 0.3F;
  const vec2 foot = upright(alley.area.foot());
  const Modeller arch = Modeller{patch.mesh}
                            .in(station_at(world, street, foot).matrix())
                            .at({0, 0, kStreetBack + 0.3F});
  for (const float side : {-1.0F, 1.0F}) {
    model_pier(arch.at({side * half, 0, 0}), -0.2F, kSpring);
  }
  const Modeller crown = arch.at({0, kSpring, 0});
  const float rise = std::min(half, 2.2F);
  model_arc(crown.painted(kPier), {half, rise}, {0, kPi}, 0.22F);
  model_arc(crown.at({0, 0, 0.14F}).painted(palette::kFarRoad, Finish::Glowing),
            vec2{half, rise} - 0.24F, {0, kPi}, 0.06F);
  const Modeller sign = crown.at({0, rise - 1, 0.1F});
  model_clasp(sign.scaled(vec3{1 + 0.25F * swell}));
  add_glow(patch, sign.to_mesh({}), 2.2F + swell, 0.3F + 0.3F * swell);
  patch.lights.push_back({.centre = arch.to_mesh({0, 2, -0.5F}), .radius = 4.5F});

  constexpr int kStuds = 5;
  for (const int heading : {-1, 1}) {
    for (int stud = 0; stud < kStuds && alley.takes(heading); ++stud) {
      const float away = half + 0.9F * static_cast<float>(stud + 1);
      const Station spot =
          station_at(world, street, foot + vec2{-away * static_cast<float>(heading), 0.12F});
      const float pulse = 0.5F + 0.5F * std::sin(clock * 6 + away * 1.3F);
      add_glow(patch, spot.point({0, 0, kStreetBack + 0.4F}), 0.3F + 0.2F * pulse,
               0.4F + pulse / 2);
    }
  }
}

// The mouth at a street's own end is in the arch of the street that it meets.
bool stands_clear(const Street& street, Box mouth) {
  return mouth.min.x > 1_fx && mouth.max.x < street.size.x - 1_fx;
}

// A portico as long as the gate, with a lamp for each runner that lights while they are inside.
void model_gate(Patch& patch, const World& world, const State& state, StreetId street,
                const Way& gate) {
  const vec2 size = abs(upright(gate.area.size()));
  const vec2 foot = upright(gate.area.foot());
  const float top = std::min(size.y, 4.6F);
  const int bays = std::clamp(static_cast<int>(size.x / 4), 1, 16);
  const float bay = size.x / static_cast<float>(bays);
  const auto at = [&](float x) {
    const Station station = station_at(world, street, foot + vec2{x, 0});
    return Modeller{patch.mesh}.in(station.matrix()).at({0, 0, kStreetBack + 0.3F});
  };
  for (int i = 0; i <= bays; ++i) {
    const float x = bay * static_cast<float>(i) - size.x / 2;
    model_pier(at(x), 0, top);
    if (i == bays) break;
    const Modeller span = at(x + bay / 2).at({0, top, 0});
    model_arc(span.painted(kPier), {bay / 2, 1.1F}, {0, kPi}, 0.17F);
    model_arc(span.at({0, 0, 0.12F}).painted(palette::kLilac, Finish::Glowing),
              {bay / 2 - 0.2F, 0.9F}, {0, kPi}, 0.05F);
  }
  for (const Runner& runner : state.runners) {
    const Box box = runner_box(runner.body);
    const bool is_inside = (runner.body.street == street && overlaps(gate.area, box)) ||
                           (runner.body.street == gate.to && overlaps(gate.far, box));
    const Modeller lamp = at(runner.role == Role::Alchemist ? -0.55F : 0.55F).at({0, top, 0.2F});
    lamp.painted(palette::kIron).rod({0, 0, 0}, {0, 1, 0}, 0.035F);
    lamp.painted(is_inside ? colour_of(runner.role) : kUnlit, Finish::Glowing)
        .ball({}, is_inside ? 0.36F : 0.24F);
    if (is_inside)
      patch.sprites.push_back({lamp.to_mesh({}), vec2{1.4F}, colour_of(runner.role), 0.5F});
  }
}

// Warm air sinks where a fall is safe.
void model_drop(Patch& patch, const World& world, StreetId street, const Way& drop, float clock) {
  constexpr float kHeight = 9;
  const float width = drop.area.size().x.to_float();
  const int motes = std::clamp(static_cast<int>(width * 3), 6, 48);
  for (int i = 0; i < motes; ++i) {
    const auto share = [i](float step) { return glm::fract(step * static_cast<float>(i + 1)); };
    const float fallen = glm::fract(share(0.755F) + clock * (0.16F + 0.1F * share(0.57F)));
    const vec2 spot = upright(drop.area.min) + vec2{width * share(0.618F), kHeight * (1 - fallen)};
    add_glow(patch, station_at(world, street, spot).origin, 0.28F, std::sin(kPi * fallen));
  }
}

// From 0 to 1, and back, through the wind-up of a turn and the turn itself.
float swell_of(const Frame& frame) {
  const State& state = *frame.current;
  if (state.link.wind_up == WindUp::Turn) {
    return ease(0, tuning::kWindUpTicks, ticks_since(frame, state.link.wind_up_since));
  }
  const Passage& passage = state.runner(state.link.lead).passage;
  return passage.by == ObjectClass::Alley ? ease(40, 0, ticks_since(frame, passage.at)) : 0;
}

}  // namespace

void model_ways(Patch& patch, const World& world, const Frame& frame, const View& view,
                float clock) {
  const State& state = *frame.current;
  for (const auto& row : state.awake) {
    const auto id = static_cast<StreetId>(row.id - kFirstStreetEntity);
    const Street& street = world.street(id);
    for (const Way& way : street.ways) {
      if (is_full(patch)) return;
      const vec3 middle = station_at(world, Place{id, way.area.centre()}).origin;
      const float reach = length(upright(way.area.size())) / 2 + 9;
      const Bounds bounds{middle - reach, middle + reach};
      if (!view.sees(bounds) || bounds.distance_to(view.eye.origin) > view.distance + kFurthest) {
        continue;
      }
      if (way.kind == ObjectClass::Drop) {
        model_drop(patch, world, id, way, clock);
      } else if (way.kind == ObjectClass::Alley) {
        if (stands_clear(street, way.area) || !stands_clear(world.street(way.to), way.far)) {
          model_alley(patch, world, id, way, swell_of(frame), clock);
        }
      } else if (world.object(way.object).street == id || !state.is_awake(way.to)) {
        model_gate(patch, world, state, id, way);
      }
    }
  }
}

}  // namespace handfast::render
