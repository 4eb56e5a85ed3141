#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "client/render/budget.hpp"
#include "client/render/dice.hpp"
#include "client/render/street/surfaces.hpp"
#include "client/render/tools/parts.hpp"
#include "common/sim/triggers.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast::render {
namespace {

// Straw marks all that burns.
constexpr Colour kStraw = rgb(0xE0B57A);
constexpr Colour kBramble = rgb(0x5A3550);

void model_disc(const Modeller& model, float radius, float depth) {
  std::array<vec3, 14> rim{};
  for (std::size_t i = 0; i < rim.size(); ++i) {
    rim[i] = {unit(kTau * static_cast<float>(i) / rim.size()) * radius, depth};
  }
  model.face(rim);
}

// In the frame of a surface, which runs along x and faces up.
void model_moss_patch(const Modeller& model, float width, Dice dice, float clock) {
  constexpr float kFront = kStreetFront + 0.14F;
  const float half = width / 2;
  model.painted(mix(kQuickstone, palette::kWall, dice.between(0.3F, 0.45F)), Finish::Glowing)
      .box({-half, -0.1F, kStreetBack}, {half, 0.02F, kFront});
  for (const float depth : {0.14F, 0.36F, 0.58F}) {
    const float dull = depth * 0.6F + 0.1F * (1 + std::sin(2 * clock + dice.between(0, kTau)));
    const Modeller tuft = model.at({dice.either_way(half), -depth, kFront + 0.01F});
    model_disc(tuft.painted(mix(kQuickstone, palette::kWall, dull), Finish::Glowing),
               dice.between(0.7F, 1) * (0.24F - 0.27F * depth), 0.02F * depth);
  }
}

// Green moss on the surfaces that stone takes hold on.
void model_moss(Mesh& mesh, const Street& street, const Object& masonry, float clock) {
  constexpr float kSpacing = 0.33F;
  const Modeller model{mesh};
  const Box area = grown(masonry.area, {0.05_fx, 0.05_fx});
  const Stretch stretch{area.min.x.to_float(), area.max.x.to_float()};
  for (const std::uint32_t index : indices_near(street.edge_grid, street, stretch)) {
    const Edge& edge = street.edges[index];
    if (!touches(area, box_around(edge.from, edge.to))) continue;
    const vec2 way = upright(edge.to - edge.from);
    const std::int64_t patches = std::max(static_cast<int>(length(way) / kSpacing), 1);
    for (std::int64_t i = 0; i < patches && !is_full(mesh); ++i) {
      const Vec2 spot = lerp(edge.from, edge.to, Fixed::ratio(2 * i + 1, 2 * patches));
      if (!touches(area, {spot, spot})) continue;
      model_moss_patch(model.at({upright(spot), 0}).rolled(std::atan2(way.y, way.x)),
                       length(way) / static_cast<float>(patches), Dice{index, i}, clock);
    }
  }
}

void model_bullseye(const Modeller& model, float radius, Colour light) {
  model_disc(model.painted(palette::kIron), radius, 0);
  model_disc(model.painted(light, Finish::Glowing), 0.88F * radius, 0.02F);
  model_disc(model.painted(palette::kBlock, Finish::Glowing), 0.62F * radius, 0.04F);
  model_disc(model.painted(light, Finish::Glowing), 0.3F * radius, 0.06F);
}

void model_target(Patch& patch, const Station& foot, const Object& target, const Frame& frame) {
  const Device device = frame.current->devices.get(target.id);
  const float since = ticks_since(frame, device.since);
  const float height = tuning::kTargetHeight.to_float();
  const Modeller model = Modeller{patch.mesh}.in(foot.matrix());
  model.painted(palette::kIron).lathe({{0.3F, 0}, {0.06F, 0.15F}, {0.05F, height}}, 6);
  const float wobble = device.on ? 0.9F * ease(40, 0, since) * std::sin(0.5F * since) : 0;
  model_bullseye(model.at({0, height, 0.1F}).turned(wobble), 0.55F,
                 device.on ? palette::kLilac : palette::kCream);
  if (!device.on) return;

  // The halo shrinks as its time runs out.
  const auto time = static_cast<float>(target.ticks(Property::Seconds));
  const float left = time > 0 ? std::max(1 - since / time, 0.0F) : 1;
  const vec3 middle = foot.point({0, height, 0.3F});
  patch.sprites.push_back({middle, vec2{0.6F + 0.9F * left}, palette::kLilac, 0.7F});
  patch.lights.push_back({middle, palette::kLilac, 3, 0.7F * left});
}

void model_thicket(Patch& patch, const World& world, const Object& thicket, const Frame& frame) {
  const Device device = frame.current->devices.get(thicket.id);
  if (device.on) return;
  const float lit_for = device.broke_at == kNever ? 0 : ticks_since(frame, device.broke_at);
  const float burnt = std::min(lit_for / tuning::kBurnTicks, 1.0F);
  const vec2 low = upright({thicket.area.min.x, thicket.area.max.y});
  const vec2 size = abs(upright(thicket.area.size()));
  const std::size_t first = patch.mesh.vertices.size();
  const Modeller model{patch.mesh};

  const vec2 inset = size * (0.04F + 0.45F * burnt * burnt);
  model_beam(model.painted(mix(kBramble, palette::kInk, burnt)), {low + inset, -0.5F},
             {low + size - inset, 0.5F});
  if (burnt == 0) model_slab(model, {low + vec2{0, size.y}, low + size, 0.1F, 0.8F, -0.8F});

  Dice dice{thicket.id};
  const auto somewhere = [&] { return low + size * vec2{dice.between(0, 1), dice.between(0, 1)}; };
  const int twigs = std::clamp(static_cast<int>(size.x * size.y * 9), 12, 300);
  for (int twig = 0; twig < twigs; ++twig) {
    const vec2 middle = somewhere();
    const vec2 half = unit(dice.between(0, kPi)) * dice.between(0.4F, 0.8F);
    const auto end = [&](vec2 point) { return vec3{clamp(point, low, low + size), 0.56F}; };
    const Colour dry = mix(kStraw, kBramble, dice.between(0, 0.5F));
    const float gone_at = dice.between(0.5F, 1);
    if (burnt >= gone_at) continue;
    model
        .painted(mix(dry, kFlame, ease(0, 0.4F, burnt)),
                 burnt > 0 ? Finish::Glowing : Finish::Matte)
        .tube({end(middle - half), {middle, 0.75F}, end(middle + half)}, {0.06F, 0.03F}, 4);
    if (burnt > 0 && twig % 3 == 0) {
      add_flame(patch.sprites, station_at(world, thicket.street, middle), {0, -0.2F, 0.9F},
                0.7F * std::sin(kPi * burnt / gone_at), 0.5F * lit_for + static_cast<float>(twig));
    }
  }
  bend(patch.mesh, first, world, thicket.street);
  const vec3 centre = station_at(world, thicket.street, low + size / 2.0F).origin;
  if (burnt > 0) patch.lights.push_back({centre, kFlame, 6, std::sin(kPi * burnt)});
}

// A coil of dry rope round a post or a trunk.
void model_coil(const Modeller& model, float radius) {
  for (const float y : {-0.16F, 0.0F, 0.16F}) {
    model.painted(kStraw, Finish::Glowing)
        .lathe({{radius - 0.08F, y - 0.08F}, {radius, y}, {radius - 0.08F, y + 0.08F}}, 8);
  }
  model.painted(kBramble).lathe({{radius - 0.06F, -0.4F}, {radius - 0.06F, 0.3F}, {0, 0.34F}}, 8);
}

}  // namespace

void model_marks(Patch& patch, const World& world, const Object& object, const Frame& frame,
                 float clock) {
  const auto at = [&](Vec2 position) {
    return Modeller{patch.mesh}.in(station_at(world, Place{object.street, position}).matrix());
  };
  if (object.kind == ObjectClass::Masonry) {
    const std::size_t first = patch.mesh.vertices.size();
    model_moss(patch.mesh, world.street(object.street), object, clock);
    bend(patch.mesh, first, world, object.street);
  } else if (object.kind == ObjectClass::Target) {
    model_target(patch, station_at(world, object.place()), object, frame);
  } else if (object.kind == ObjectClass::Thicket) {
    model_thicket(patch, world, object, frame);
  } else if (const auto knot = knot_of(object, *frame.current)) {
    model_coil(at(*knot).at({0, 0, 0.85F}), 0.25F);
  } else if (kindling_of(object, *frame.current)) {
    model_coil(at(object.area.foot()).at({0, 0.7F, 0}), object.area.size().x.to_float() / 2 + 0.2F);
  } else if (trigger_of(object, *frame.current)) {
    model_bullseye(at(object.area.foot()).at({0, 0.3F, 0}), 0.28F, palette::kCream);
  }
}

}  // namespace handfast::render
