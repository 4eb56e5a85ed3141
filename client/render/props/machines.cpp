#include "client/render/props/machines.hpp"

#include <array>
#include <cstddef>
#include <span>

#include "client/render/moment.hpp"
#include "client/render/street/surfaces.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::render {
namespace {

constexpr Colour kUnlit = rgb(0x6A5AA6);
constexpr Colour kMachineWood = rgb(0x6B3C74);
constexpr vec3 kBehindRunners{0, 0, -0.55F};

// In street space.
struct Rectangle {
  vec2 low{};
  vec2 high{};
};

Rectangle rectangle_now(const Object& prop, const Frame& frame,
                        Box (*box_of)(const Object&, const Device&, Tick)) {
  const auto top_left = [&](const State& state) {
    return upright(box_of(prop, state.devices.get(prop.id), state.tick).min);
  };
  const vec2 size = upright(box_of(prop, {}, kNever).size());
  const vec2 corner = mix(top_left(earlier(frame)), top_left(*frame.current), frame.between);
  return {corner + vec2{0, size.y}, corner + vec2{size.x, 0}};
}

// From 0, off, to 1, on: it takes a few ticks to move.
float throw_of(EntityId device, const Frame& frame) {
  constexpr float kTicks = 7;
  const Device state = frame.current->devices.get(device);
  const float moved = state.since == kNever ? 1 : ease(-1, kTicks, ticks_since(frame, state.since));
  return state.on ? moved : 1 - moved;
}

// A timer's Device::run is the tick on which it began to run down.
float share_left(const Object& timer, const Frame& frame) {
  const Device device = frame.current->devices.get(timer.id);
  if (!device.on) return 0;
  if (device.run == kNever) return 1;
  return 1 - ticks_since(frame, device.run) / static_cast<float>(timer.ticks(Property::Seconds));
}

// Everything that is wired shows in the same way whether it is on.
Modeller signal(const Modeller& model, float on) {
  return model.painted(mix(kUnlit, palette::kLilac, on), Finish::Glowing);
}

void model_ring(const Modeller& model, float radius, float thickness) {
  std::array<vec3, 19> ring{};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    ring[i] = {unit(kTau * static_cast<float>(i) / (ring.size() - 1)) * radius, 0};
  }
  model.tube(ring, vec2{thickness});
}

void model_diamond(const Modeller& model, float size) {
  model.sheet({{0, -size, 0}, {0.7F * size, 0, 0}, {0, size, 0}, {-0.7F * size, 0, 0}});
}

// Studs mark it, and those that the platform will pass are lit.
void model_track(const Modeller& model, std::span<const Vec2> points, float lit) {
  constexpr float kStudSpacing = 0.7F;
  vec2 last = upright(points.front()) + kStudSpacing;
  for (const Vec2 point : points) {
    if (distance(upright(point), last) < kStudSpacing) continue;
    last = upright(point);
    model_diamond(signal(model.at({last.x, last.y - 0.25F, kStreetBack}), lit),
                  glm::mix(0.075F, 0.13F, lit * lit));
  }
}

// At a siding's junction, a pointer swings to the track that is set.
void model_tracks(const Modeller& model, const Object& platform, const Frame& frame) {
  const std::span<const Vec2> own{platform.points};
  if (!platform.branch) return model_track(model, own, 0.6F);
  const Branch& branch = *platform.branch;
  const float set = throw_of(branch.siding, frame);
  const std::span<const Vec2> beyond = own.subspan(branch.junction);
  model_track(model, own.first(branch.junction + 1), 1);
  model_track(model, beyond, 1 - set);
  model_track(model, branch.points, set);

  const vec2 junction = upright(beyond.front());
  const auto bearing = [&](std::span<const Vec2> track) {
    const vec2 way = upright(track[track.size() / 3]) - junction;
    return std::atan2(way.y, way.x);
  };
  const float turn = std::remainder(bearing(branch.points) - bearing(beyond), kTau);
  const Modeller dial = model.at({junction - vec2{0, 0.25F}, kStreetBack + 0.05F});
  dial.scaled({1, 1, 0.1F}).painted(palette::kIron).ball({}, 0.45F, 14);
  model_ring(dial.painted(kMachineWood), 0.45F, 0.06F);
  signal(dial.rolled(bearing(beyond) + turn * set), 1)
      .sheet({{0.42F, 0, 0.1F}, {-0.22F, 0.2F, 0.1F}, {-0.22F, -0.2F, 0.1F}});
}

}  // namespace

void model_platform(const Modeller& model, const Object& platform, const Frame& frame) {
  constexpr float kHalfDepth = 0.8F;
  const auto [low, high] = rectangle_now(platform, frame, platform_box);
  const auto material = static_cast<Material>(platform.whole(Property::Material));
  Slab slab = slab_of(material, {low.x, high.y}, high);
  slab.thickness = 0.17F;
  slab.front = kHalfDepth + 0.07F;
  slab.back = -slab.front;
  model_slab(model, slab);
  model_tracks(model, platform, frame);

  const float under = high.y - slab.thickness;
  if (platform.flag(Property::OneWay)) {
    model_ironwork(model, slab);
    return;
  }
  model_beam(model.painted(kMachineWood), {low, -kHalfDepth}, {high.x, under, kHalfDepth});
  const float on = platform.wires.empty() ? 1 : throw_of(platform.id, frame);
  for (const float share : {0.2F, 0.5F, 0.8F}) {
    const vec3 place{glm::mix(low.x, high.x, share), (low.y + under) / 2, kHalfDepth + 0.04F};
    model_diamond(signal(model.at(place), on), 0.13F);
  }
}

void model_door(const Modeller& model, const Object& door, const Frame& frame) {
  // Thinner than the masonry, so that it can slide away into it.
  constexpr float kFront = kStreetFront - 0.2F;
  constexpr float kBack = kStreetBack + 0.2F;
  constexpr vec2 kInset{0.05F, 0.01F};
  const Rectangle whole = rectangle_now(door, frame, door_box);
  const vec2 low = whole.low + kInset;
  const vec2 high = whole.high - kInset;
  const vec2 size = high - low;
  model_beam(model.painted(kMachineWood), {low, kBack}, {high.x, high.y - 0.12F, kFront});
  model_slab(model,
             {{low.x, high.y - 0.01F}, {high.x, high.y - 0.01F}, 0.11F, kFront + 0.05F, kBack});

  const int bands = static_cast<int>(std::ceil(size.y));
  for (int band = 0; band < bands; ++band) {
    const float y = low.y + (size.y - 0.3F) * static_cast<float>(band) / static_cast<float>(bands);
    model_beam(model.painted(palette::kIron), {low.x - 0.02F, y + 0.05F, kBack - 0.03F},
               {high.x + 0.02F, y + 0.19F, kFront + 0.04F});
  }
  const Modeller boss = model.at({(low + high) / 2.0F, kFront + 0.08F});
  const float radius = std::min(0.36F * std::min(size.x, size.y), 0.6F);
  const float on = 0.45F + 0.55F * throw_of(door.id, frame);
  model_ring(signal(boss, on), radius, 0.04F);
  model_diamond(signal(boss, on), 0.6F * radius);
}

void model_plate(const Modeller& model, const Object& plate, const Frame& frame) {
  const float on = throw_of(plate.id, frame);
  const float width = plate.area.size().x.to_float();
  model.painted(palette::kIron).block({width + 0.14F, 1.7F}, 0, 0.05F);
  model
      .painted(mix(palette::kOutcrop, palette::kLilac, on),
               on > 0.5F ? Finish::Glowing : Finish::Matte)
      .block({width - 0.08F, 1.45F}, 0, glm::mix(0.2F, 0.07F, on));
  // A mark on the street's face for each unit of weight that it asks for.
  const int weight = plate.whole(Property::Weight);
  for (int mark = 0; mark < weight; ++mark) {
    const float x = 0.34F * (static_cast<float>(mark) - static_cast<float>(weight - 1) / 2);
    model_diamond(signal(model.at({x, -0.62F, kStreetFront + 0.25F}), 0.4F + 0.6F * on), 0.18F);
  }
}

void model_lever(const Modeller& model, const Object& lever, const Frame& frame) {
  const float on = throw_of(lever.id, frame);
  const Modeller base = model.at(kBehindRunners);
  base.painted(kMachineWood).lathe({{0.45F, 0}, {0.4F, 0.2F}, {0.22F, 0.38F}, {0, 0.42F}}, 10);
  const Modeller handle = base.at({0, 0.2F, 0}).rolled(glm::mix(0.6F, -0.6F, on));
  handle.painted(palette::kIron).rod({}, {0, 1.05F, 0}, 0.06F);
  handle.painted(palette::kIron).ball({0, 1.1F, -0.1F}, 0.21F);
  signal(handle, 0.35F + 0.65F * on).ball({0, 1.1F, 0.05F}, 0.16F);
}

void model_winch(const Modeller& model, const Object& winch, const Frame& frame) {
  constexpr float kRadius = 0.55F;
  constexpr int kSpokes = 6;
  const Modeller stand = model.at(kBehindRunners);
  const vec3 axle{0, 0.85F, 0};
  for (const float x : {-0.45F, 0.45F})
    stand.painted(palette::kIron).rod({x, 0, -0.1F}, axle, 0.07F);

  const Device device = frame.current->devices.get(winch.id);
  // One that a crate can jam has a drum across the crate's way.
  if (const auto drum = crate_stop_box(winch)) {
    const vec2 size = abs(upright(drum->size()));
    const Modeller barrel = model.at({0, 0, -0.9F}).painted(palette::kBlock);
    barrel.lathe({{size.x / 2, 0}, {size.x / 2, size.y}, {size.x / 2, size.y}, {0, size.y}}, 10);
    barrel.painted(palette::kIron).block({size.x + 0.1F, 0.9F}, 0, 0.14F);
  }
  const float turned = device.on ? -0.11F * ticks_since(frame, device.since) : 0;
  const Modeller wheel = stand.at(axle + vec3{0, 0, 0.12F}).rolled(turned).painted(kMachineWood);
  model_ring(wheel, kRadius, 0.07F);
  const Modeller lights = signal(wheel, 0.35F + 0.65F * throw_of(winch.id, frame));
  lights.ball({}, 0.15F, 8);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const vec3 tip{unit(kTau * static_cast<float>(spoke) / kSpokes) * (kRadius + 0.17F), 0};
    wheel.rod({}, tip, 0.045F);
    lights.ball(tip, 0.07F, 6);
  }
}

void model_timer(const Modeller& model, const Object& timer, const Frame& frame) {
  constexpr float kRadius = 0.5F;
  constexpr int kSectors = 24;
  const Modeller dial = model.at({0, 2.1F, -1}).painted(palette::kIron);
  dial.lathe({{0.2F, -2.1F}, {0.07F, -1.8F}, {0.06F, -kRadius}}, 6);
  model_ring(dial, kRadius, 0.06F);

  const float left = share_left(timer, frame);
  const auto rim = [](int sector) {
    return vec3{unit(kPi / 2 + kTau * static_cast<float>(sector) / kSectors) * kRadius, 0};
  };
  for (int sector = 0; sector < kSectors; ++sector) {
    const float lit = std::clamp(left * kSectors - static_cast<float>(sector), 0.0F, 1.0F);
    signal(dial, lit).sheet({{}, rim(sector), rim(sector + 1)});
  }
  dial.rolled(kTau * left).tube({{0, -0.08F, 0.05F}, {0, kRadius - 0.08F, 0.05F}}, {0.055F, 0.02F});
}

}  // namespace handfast::render
