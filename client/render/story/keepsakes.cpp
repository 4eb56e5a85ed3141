#include "client/render/story/keepsakes.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "client/render/dice.hpp"
#include "client/render/modeller.hpp"
#include "client/render/moment.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/story.hpp"

namespace handfast::render {
namespace {

constexpr Colour kPaper = rgb(0xFF8FA6);
constexpr Colour kPaperHeart = rgb(0xFFF0D2);
constexpr Colour kRib = rgb(0xA8386C);
constexpr Colour kHalo = rgb(0xFF9CB0);
constexpr float kRadius = 0.4F;
constexpr float kFlightSeconds = 2.6F;

// About its flame. The paper is palest where it lies between the flame and the camera.
void model_paper_lantern(Mesh& mesh, const mat4& frame, float sway) {
  const Modeller model = Modeller{mesh}.in(frame).rolled(sway);
  const std::size_t first = mesh.vertices.size();
  model.scaled({1, 0.92F, 1}).painted(kPaper, Finish::Glowing).ball({}, kRadius, 14);
  const vec3 outward = normalize(vec3{frame[2]});
  for (Vertex& vertex : std::span{mesh.vertices}.subspan(first)) {
    vertex.colour = to_bytes(mix(kPaper, kPaperHeart, ease(0.35F, 1, dot(vertex.normal, outward))));
  }

  const Modeller ribs = model.painted(kRib, Finish::Glowing);
  for (const float bearing : {-0.95F, -0.35F, 0.35F, 0.95F}) {
    std::array<vec3, 7> rib{};
    for (std::size_t i = 0; i < rib.size(); ++i) {
      const vec2 way = unit(2.4F * (static_cast<float>(i) / (rib.size() - 1) - 0.5F)) * kRadius;
      rib[i] = {0, 0.92F * way.y, way.x};
    }
    ribs.turned(bearing).tube(rib, vec2{0.011F}, 3);
  }
  ribs.lathe({{0.19F, 0.31F}, {0.17F, 0.42F}, {0, 0.43F}}, 8);
  ribs.lathe({{0, -0.42F}, {0.15F, -0.41F}, {0.17F, -0.31F}}, 8);
  ribs.at({0, -0.42F, 0}).rolled(sway).lathe({{0, -0.4F}, {0.07F, -0.4F}, {0.015F, 0}}, 5);
}

void hang_lantern(Patch& patch, const Station& flame, float size, float sway) {
  mat4 frame = flame.matrix();
  for (int axis = 0; axis < 3; ++axis) frame[axis] *= size;
  model_paper_lantern(patch.mesh, frame, sway);
  patch.sprites.push_back({flame.point({0, 0, -0.45F}), vec2{1.9F * size}, kHalo, 0.62F});
}

void add_twinkles(Particles& particles, const Station& flame, Dice dice, float clock) {
  for (int spark = 0; spark < 6; ++spark) {
    const float cycles = dice.between(0, 1) + 0.55F * clock;
    const float age = glm::fract(cycles);
    const vec2 way = unit(dice.between(0, kTau) + 2.4F * std::floor(cycles));
    particles.push_back({flame.point({way * (0.6F + 0.35F * age), 0}), 0.2F, kPaperHeart,
                         Flipbook::Spark, age, 0, ease(0, 0.2F, age)});
  }
}

void add_burst(Particles& particles, const Station& flame, Dice dice, float seconds) {
  if (seconds < 0.5F) {
    particles.push_back({flame.origin, 2.6F, kPaperHeart, Flipbook::Ring, seconds / 0.5F});
  }
  for (int spark = 0; spark < 22; ++spark) {
    const vec2 flung = unit(dice.between(0, kTau)) * dice.between(0.8F, 2.8F);
    const float age = seconds / dice.between(0.8F, 1.5F);
    if (age >= 1) continue;
    const vec2 offset = flung * catch_up(seconds, 0.2F) + vec2{0, 0.8F * seconds};
    particles.push_back({flame.point({offset, 0}), 0.28F, spark % 2 == 0 ? kHalo : kPaperHeart,
                         Flipbook::Spark, age});
  }
}

}  // namespace

void model_keepsake(const Layers& layers, const World& world, const Object& keepsake,
                    const Frame& frame, float clock) {
  Dice dice{keepsake.id};
  const float phase = dice.between(0, kTau) + 1.6F * clock;
  const vec2 middle = upright(keepsake_box(keepsake).centre());
  const Station home =
      station_at(world, keepsake.street, middle + vec2{0, 0.3F + 0.09F * std::sin(phase)});
  const float sway = 0.09F * std::cos(phase);
  const Device device = frame.current->devices.get(keepsake.id);
  if (!device.on) {
    hang_lantern(layers.solid, home, 1, sway);
    layers.solid.lights.push_back({home.origin, kHalo, 3.8F, 0.8F});
    add_twinkles(layers.particles, home, dice, clock);
    return;
  }

  const float seconds = device.since <= kLongAgo
                            ? kFlightSeconds
                            : ticks_since(frame, device.since) / kTicksPerSecond;
  const std::size_t first = layers.spirits.vertices.size();
  model_paper_lantern(layers.spirits, home.matrix(), sway);
  see_through(layers.spirits, first, vec2{0.1F, 0.4F} * ease(0.5F, kFlightSeconds, seconds));
  if (seconds >= kFlightSeconds) return;

  const Station flown{
      home.point({0.35F * std::sin(3 * seconds), 1.5F * seconds * (1 + seconds), 0}), home.along};
  const float size = (1 + 0.5F * std::sin(kPi * std::min(2.5F * seconds, 1.0F))) *
                     ease(kFlightSeconds, 1.2F, seconds);
  hang_lantern(layers.solid, flown, std::max(size, 0.01F), sway);
  layers.solid.lights.push_back({flown.origin, kHalo, 5.5F, size});
  add_burst(layers.particles, home, dice, seconds);
}

void model_rising_lanterns(const Layers& layers, const World& world, const Frame& frame,
                           float clock) {
  constexpr int kFromTheCity = 110;
  constexpr int kMostNear = 30;
  const auto ending = ending_of(world, *frame.current);
  if (!ending) return;
  const Station foot = station_at(world, ending->object->place());
  const float seconds = ticks_since(frame, ending->since) / kTicksPerSecond;
  const int found = std::min(count_keepsakes(world, *frame.current).found, kMostNear);
  for (int lantern = 0; lantern < found + kFromTheCity; ++lantern) {
    Dice dice{ending->object->id, lantern};
    const bool is_near = lantern < found;
    const float depth = is_near ? dice.between(1.8F, 7) : dice.between(9, 70);
    // Each rises by the picture's own clock, which goes on under a menu.
    const float risen = glm::fract(dice.between(0, 1) + clock * dice.between(0.016F, 0.03F));
    const float kindled = dice.between(0, 5);
    const float shown =
        ease(kindled, kindled + 2, seconds) * ease(0, 0.1F, risen) * ease(1, 0.8F, risen);
    const float drift = std::sin(0.5F * clock + dice.between(0, kTau));
    const Station flame{foot.point({dice.either_way(11 + 0.8F * depth) + 0.5F * drift,
                                    risen * (15 + 0.45F * depth), -depth}),
                        foot.along};
    if (shown < 0.01F) continue;
    if (is_near) {
      hang_lantern(layers.solid, flame, shown, 0.1F * drift);
    } else {
      const Colour colour = mix(kHalo, palette::kLamplight, dice.between(0, 1));
      layers.solid.sprites.push_back({flame.origin, vec2{1.1F}, colour, 0.5F * shown});
      layers.solid.sprites.push_back(
          {flame.origin, {0.17F, 0.21F}, mix(colour, kPaperHeart, 0.6F), shown, SpriteShape::Disc});
    }
  }
}

}  // namespace handfast::render
