#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "client/render/dice.hpp"
#include "client/render/moment.hpp"
#include "client/render/street/surfaces.hpp"
#include "client/render/works/works.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::render {
namespace {

// A little thinner than the street, so that it can slide away into it.
constexpr float kFront = kStreetFront - 0.17F;
constexpr float kBack = kStreetBack + 0.1F;
constexpr Colour kAshlar = rgb(0x5A569E);
constexpr Colour kQuoin = mix(palette::kBlock, kAshlar, 0.25F);
constexpr Colour kDust = rgb(0xD2D4F4);

// In street space, where it was placed.
struct Face {
  vec2 low{};
  vec2 high{};

  [[nodiscard]] vec2 size() const { return high - low; }
};

void model_quoins(const Modeller& model, const Face& face, bool rough) {
  constexpr float kCourse = 0.5F;
  const int courses = static_cast<int>((face.size().y - kLipThickness) / kCourse);
  for (int course = 0; course < courses; ++course) {
    const float y = face.low.y + kCourse * static_cast<float>(course);
    const float length = std::min(course % 2 == 0 ? 0.55F : 0.3F, 0.3F * face.size().x);
    // As on any wall, violet stones jut out where a runner can kick off.
    const bool juts = rough && course % 2 == 0;
    const float out = juts ? 0.12F : 0.01F;
    const Modeller stone = model.painted(juts ? palette::kOutcrop : kQuoin);
    stone.box({face.low.x - out, y + 0.03F, kBack},
              {face.low.x + length, y + kCourse - 0.03F, kFront + 0.04F});
    stone.box({face.high.x - length, y + 0.03F, kBack},
              {face.high.x + out, y + kCourse - 0.03F, kFront + 0.04F});
  }
}

// It was part of a house once. Its windows light up while it moves.
void model_windows(const Modeller& model, const Face& face, float stirring, Dice dice) {
  constexpr vec2 kBay{1.7F, 2.4F};
  const vec2 room = face.size() - vec2{0.25F, 0.5F};
  const glm::ivec2 count{room / kBay};
  for (int column = 0; column < count.x; ++column) {
    for (int row = 0; row < count.y; ++row) {
      const vec2 share = (vec2{column, row} + 0.5F) / vec2{count};
      const Modeller sill = model.at({face.low + face.size() * share - vec2{0, 0.7F}, kFront});
      const Colour dark = dice.percent(25) ? palette::kLamplight : rgb(0x1E1E52);
      sill.at({0, -0.08F, 0.03F}).painted(rgb(0x8C88C8)).pane({0.8F, 1.42F}, 6);
      sill.at({0, 0, 0.06F})
          .painted(mix(dark, palette::kLilac, stirring), Finish::Glowing)
          .pane({0.58F, 1.23F}, 6);
      sill.painted(palette::kIron).box({-0.025F, 0, 0}, {0.025F, 1.22F, 0.08F});
    }
  }
}

// Arrowheads down its middle, which point the way that it goes next.
void model_chevrons(const Modeller& model, const Face& face, vec2 way, float stirring) {
  const float size = std::min(0.26F, 0.22F * std::min(face.size().x, face.size().y));
  const float below_lip = std::min(0.62F, face.size().y / 2 + 0.1F);
  const Modeller sign =
      model.at({(face.low.x + face.high.x) / 2, face.high.y - below_lip, kFront + 0.1F})
          .rolled(std::atan2(way.y, way.x))
          .painted(mix(rgb(0xA88CDC), palette::kLip, stirring), Finish::Glowing);
  for (const float x : {-0.9F * size, 0.1F * size}) {
    sign.tube({{x, size, 0}, {x + 0.8F * size, 0, 0}, {x, -size, 0}}, vec2{0.04F}, 4);
  }
}

void model_body(const Modeller& model, const Object& wall, const Face& face) {
  const float top = face.high.y - 0.1F;
  const int columns = static_cast<int>(std::ceil(face.size().x));
  const auto x_of = [&](int column) {
    return glm::mix(face.low.x, face.high.x,
                    static_cast<float>(column) / static_cast<float>(columns));
  };
  for (int column = 0; column < columns; ++column) {
    const float left = x_of(column);
    const float right = x_of(column + 1);
    model_upright(model.painted(kAshlar, Finish::Masonry),
                  {vec3{left, face.low.y, kFront}, vec3{right, face.low.y, kFront},
                   vec3{right, top, kFront}, vec3{left, top, kFront}},
                  face.low.y);
  }
  model_beam(model.painted(mix(kAshlar, palette::kInk, 0.3F), Finish::Stone), {face.low, kBack},
             {face.high.x, top, kFront - 0.02F});
  Slab slab =
      slab_of(wall.choice<Material>(Property::Material), {face.low.x, face.high.y}, face.high);
  slab.thickness = std::min(slab.thickness, face.size().y);
  slab.front = kFront + 0.08F;
  slab.back = kBack;
  model_slab(model, slab);
}

// The height of the lowest floor that touches its foot or its sides.
std::optional<float> floor_beside(const Street& street, Box wall) {
  const Box near = grown(wall, {0.25_fx, 0.25_fx});
  std::optional<float> lowest;
  street.edge_grid.for_each_near(near, [&](std::uint32_t index) {
    const Edge& edge = street.edges[index];
    const bool is_level_floor = edge.from.x < edge.to.x && edge.from.y == edge.to.y;
    if (!is_level_floor || !touches(near, {edge.from, edge.to})) return;
    const float height = upright(edge.from).y;
    lowest = std::min(height, lowest.value_or(height));
  });
  return lowest;
}

// Each puff stays where the wall was when it rose, so dust trails behind and hangs a while after.
void add_dust(Particles& particles, const World& world, const Object& wall, const Frame& frame) {
  constexpr Ticks kLife = 60;
  const Device device = frame.current->devices.get(wall.id);
  const Tick now = frame.current->tick;
  for (Tick born = std::max({now, kLife + 1, device.since + kLife}) - kLife + 1; born < now;
       ++born) {
    const Box box = wall_box(wall, device, born);
    if (box.min == wall_box(wall, device, born - 1).min) continue;
    Dice dice{wall.id, born};
    const float age = ticks_since(frame, born) / kLife;
    const vec2 size = abs(upright(box.size()));
    const float side = dice.percent(50) ? -1 : 1;
    const vec2 foot = upright(box.foot());
    const float x = foot.x + side * size.x * dice.between(0.3F, 0.5F);
    // It billows where the wall grinds on a floor, and otherwise sifts down from its foot.
    const std::optional<float> floor = floor_beside(world.street(wall.street), box);
    const vec2 drift = floor ? vec2{side * dice.between(0.2F, 1.5F), dice.between(0.1F, 1.1F)}
                             : vec2{dice.either_way(0.2F), -dice.between(0.3F, 1.6F)};
    const vec2 puff = vec2{x, floor.value_or(foot.y) + 0.1F} + drift * std::sqrt(age);
    particles.push_back({station_at(world, wall.street, puff).point({0, 0, kStreetFront}),
                         dice.between(0.3F, 0.6F) * (floor ? 1 : 0.5F), kDust, Flipbook::Puff, age,
                         dice.either_way(1), 0.4F * (1 - age)});
    if (born % 3 != 0) continue;
    const vec2 chip = foot + vec2{side * (size.x / 2 + 0.5F * age),
                                  size.y * dice.between(0.4F, 1) - 9 * age * age};
    if (floor && chip.y < *floor) continue;
    particles.push_back({station_at(world, wall.street, chip).point({0, 0, kStreetFront}), 0.11F,
                         kDust, Flipbook::Chip, age, 9 * age * side});
  }
}

}  // namespace

void model_shifting_wall(const Layers& layers, const World& world, const Object& wall,
                         const Frame& frame) {
  const auto travel_in = [&](const State& state) {
    return wall_travel(wall, state.devices.get(wall.id), state.tick);
  };
  const float travel = value_between(frame, travel_in);
  const float step = (travel_in(*frame.current) - travel_in(earlier(frame))).to_float();
  const vec2 slide = upright({wall.number(Property::SlideX), wall.number(Property::SlideY)});
  const float stirring = step == 0 ? 0 : ease(0, 0.06F, std::min(travel, 1 - travel));
  const bool returns = step == 0 ? travel > 0.5F : step < 0;
  const Face face{upright({wall.area.min.x, wall.area.max.y}),
                  upright({wall.area.max.x, wall.area.min.y})};

  Mesh& mesh = layers.solid.mesh;
  const std::size_t first = mesh.vertices.size();
  const vec2 moved = slide * travel;
  const Modeller model = Modeller{mesh}.at({moved, 0});
  model_body(model, wall, face);
  model_quoins(model, face, wall.flag(Property::Rough));
  model_windows(model, face, stirring, Dice{wall.id});
  model_chevrons(model, face, returns ? -slide : slide, stirring);
  bend(mesh, first, world, wall.street);
  // Its stones go with it.
  for (Vertex& vertex : std::span{mesh.vertices}.subspan(first)) vertex.pattern -= moved;
  add_dust(layers.particles, world, wall, frame);
}

}  // namespace handfast::render
