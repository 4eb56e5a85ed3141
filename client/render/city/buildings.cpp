#include "client/render/city/buildings.hpp"

#include <array>
#include <cstddef>

#include "client/render/city/roofs.hpp"

namespace handfast::render {
namespace {

using palette::kPlaster;

constexpr Colour kDarkWindow = rgb(0x6470B8);
constexpr Colour kNearPlaster = rgb(0xE4E5FA);  // never as bright as a street's lip
constexpr Colour kShadow = rgb(0x939DD6);
constexpr float kStorey = 3.1F;

// How a district builds. The shares are in percent.
struct Custom {
  Colour wash;  // its plaster lies between this and white
  Colour tile;
  vec2 widths{};
  vec2 heights{};
  int trees = 0;
  int belfries = 0;
  int minarets = 0;
  int crowned = 0;  // of its houses
};

const Custom& custom_of(DistrictStyle style) {
  static const std::array<Custom, 4> customs{{
      {rgb(0xDAD6F4), rgb(0x5F80D0), {4, 7}, {3.5F, 8}, 9, 4, 2, 30},
      {rgb(0xF4D8E4), rgb(0xB86A92), {3, 5}, {4.5F, 12}, 7, 9, 0, 42},
      {rgb(0xD8E4F4), rgb(0xC07E98), {4.5F, 7}, {3, 7}, 40, 3, 0, 70},
      {rgb(0xD0CCF6), rgb(0x5450A8), {3.5F, 5.5F}, {4, 10}, 6, 8, 10, 55},
  }};
  return customs[static_cast<std::size_t>(style)];
}

// Visits a modeller on each wall of a block, facing out, with that wall's width.
void on_each_wall(const Modeller& model, vec2 size, auto&& visit) {
  for (int side = 0; side < 4; ++side) {
    const vec2 extent = side % 2 == 0 ? size : vec2{size.y, size.x};
    visit(model.turned(kPi / 2 * static_cast<float>(side)).at({0, 0, extent.y / 2}), extent.x);
  }
}

// Visits `count` places in a row about 0.
void in_a_row(int count, float spacing, auto&& visit) {
  for (int i = 0; i < count; ++i) {
    visit((static_cast<float>(i) - static_cast<float>(count - 1) / 2) * spacing);
  }
}

// In courses, so that light and mist can change smoothly down it, under the shadow of its eaves.
void fine_wall(const Modeller& model, float width, float top) {
  constexpr int kCourses = 4;
  const auto course = [&](const Modeller& plaster, float low, float high) {
    plaster.face(
        {{-width / 2, low, 0}, {width / 2, low, 0}, {width / 2, high, 0}, {-width / 2, high, 0}});
  };
  const float shadow = top - 0.14F;
  course(model.painted(kShadow), shadow, top);
  const float height = (shadow + Architect::kFootings) / kCourses;
  for (int i = 0; i < kCourses; ++i) {
    const float high = shadow - height * static_cast<float>(i);
    course(model, high - height, high);
  }
}

void stairs(const Modeller& model, float run, float top) {
  constexpr int kSteps = 8;
  const float tread = run / kSteps;
  for (int step = 0; step < kSteps; ++step) {
    const auto along = static_cast<float>(step);
    model.at({tread * (along + 0.5F), 0, 0})
        .block({tread, 1.6F}, -Architect::kFootings, top - 0.8F * tread * (along + 1));
  }
}

// An arcade in the fewest triangles, and above all the fewest long ones, which a software renderer
// is slowest over. A span has one whole pier, in its middle, which flares into the deck.
void sketch_arch(const Modeller& model, float half, float radius, float drop) {
  constexpr float kCrown = -1.1F;
  const float pier = half - radius - 0.1F;
  const float spring = kCrown - 0.7F * radius;
  for (const Modeller& face : {model, model.turned(kPi)}) {
    face.face({{-pier, spring, 0}, {-pier, -drop, 0}, {pier, -drop, 0}, {pier, spring, 0}});
    face.face({{-pier, spring, 0},
               {pier, spring, 0},
               {half, kCrown, 0},
               {half, 0, 0},
               {-half, 0, 0},
               {-half, kCrown, 0}});
  }
}

void awning(const Modeller& model, float width) {
  constexpr int kStripes = 9;
  const float half = width / kStripes / 2;
  int stripe = 0;
  in_a_row(kStripes, 2 * half, [&](float x) {
    const Modeller cloth =
        model.at({x, 0, 0}).painted(stripe++ % 2 == 0 ? palette::kAwning : kPlaster);
    cloth.sheet({{-half, -0.7F, 1.1F}, {half, -0.7F, 1.1F}, {half, 0, 0}, {-half, 0, 0}});
    cloth.at({0, -0.7F, 1.1F}).rolled(kPi).pane({2 * half, 0.26F}, 4);
  });
  model.painted(kShadow).face({{-width / 2 + 0.6F, -1.5F, 0.02F},
                               {width / 2 + 0.6F, -1.5F, 0.02F},
                               {width / 2, 0, 0.02F},
                               {-width / 2, 0, 0.02F}});
}

void washing_line(const Modeller& model, vec3 from, vec3 to, Dice dice) {
  constexpr int kPegs = 9;
  std::array<vec3, kPegs + 1> line{};
  for (int i = 0; i <= kPegs; ++i) {
    const float share = static_cast<float>(i) / kPegs;
    line[i] = mix(from, to, share) - kUp * (4 * share * (1 - share));
  }
  model.painted(kDarkWindow).tube(line, vec2{0.025F}, 3);
  for (int i = 1; i + 1 < kPegs; ++i) {
    const vec3 right = mix(line[i], line[i + 1], 0.8F);
    const vec3 hang{dice.between(-0.25F, 0), -dice.between(0.7F, 1.4F), 0};
    model.painted(dice.percent(35) ? palette::kAwning : kPlaster)
        .sheet({line[i] + hang, right + hang, right, line[i]});
  }
}

}  // namespace

void Architect::window(const Modeller& model, bool lit) const {
  constexpr vec2 kSize{0.68F, 1.45F};
  const Modeller pane = model.at({0, 0, 0.05F});
  if (lit) {
    pane.painted(palette::kLamplight, Finish::Glowing).pane(kSize, arcs(5));
  } else {
    pane.painted(kDarkWindow).pane(kSize, arcs(5));
  }
  if (!lit || !fine_) return;
  const Modeller bars = model.at({0, 0, 0.08F}).painted(rgb(0xB9808A), Finish::Glowing);
  bars.face({{-0.03F, 0, 0}, {0.03F, 0, 0}, {0.03F, kSize.y, 0}, {-0.03F, kSize.y, 0}});
  bars.face({{-0.34F, 0.85F, 0}, {0.34F, 0.85F, 0}, {0.34F, 0.91F, 0}, {-0.34F, 0.91F, 0}});
  patch_.sprites.push_back(
      {model.to_mesh({0, 0.7F, 0.7F}), vec2{1.15F}, palette::kLamplight, 0.17F});
}

void Architect::walls(const Modeller& model, Storeys storeys, Dice dice) const {
  if (fine_) {
    model.block(storeys.size + 0.24F, storeys.top - 0.22F, storeys.top);
  } else {
    model.block(storeys.size, -kFootings, storeys.top);
  }
  on_each_wall(model, storeys.size, [&](const Modeller& wall, float width) {
    if (fine_) fine_wall(wall, width, storeys.top - 0.2F);
    for (int storey = 0; storey < storeys.count; ++storey) {
      const float sill = storeys.top - 2.5F - kStorey * static_cast<float>(storey);
      const int count =
          dice.whole(storey == 0 ? 1 : 0, std::max(1, static_cast<int>(width / 1.9F)));
      const bool grouped = dice.percent(45);
      const bool lit = dice.percent(24);
      if (!lit && !fine_ && (sketch_ || storey > 0 || count > 2)) continue;
      in_a_row(count, grouped ? 1 : width / static_cast<float>(count + 1), [&](float x) {
        window(wall.at({x, sill, 0}), lit);
      });
    }
  });
}

void Architect::crown(const Modeller& model, float radius, bool tiled) const {
  const Colour tile = custom_of(style_).tile;
  switch (style_) {
    case DistrictStyle::Domes:
      model_dome(tiled ? model.painted(tile) : model, radius, detail_);
      break;
    case DistrictStyle::Towers: model_turret(model, radius, tile, detail_); break;
    case DistrictStyle::Gardens: model_hipped_roof(model.painted(tile), vec2{2.5F * radius}); break;
    case DistrictStyle::Spires: model_spire(model.painted(tile), radius, detail_); break;
  }
}

void Architect::loggia(const Modeller& model, vec2 size, float height) const {
  on_each_wall(model, size, [&](const Modeller& wall, float width) {
    const int count = std::max(1, static_cast<int>(width / (0.55F * height)));
    const float bay = (width - 0.3F) / static_cast<float>(count);
    in_a_row(count, bay, [&](float x) {
      if (fine_) {
        wall.at({x, 0, 0}).arched_wall(
            {bay + 0.3F, 0, height, 0.3F, 0.32F * bay, 0.82F * height, 6});
      } else if (!sketch_ || count == 1) {
        wall.at({x, 0, 0.05F}).painted(kDarkWindow).pane({0.64F * bay, 0.82F * height}, arcs(5));
      }
    });
  });
  if (!fine_) {
    model.block(size, 0, height + 0.22F);
    return;
  }
  const vec2 eaves = size / 2.0F + 0.18F;
  model.box({-eaves.x, height, -eaves.y}, {eaves.x, height + 0.22F, eaves.y});
}

void Architect::belfry(const Modeller& model, float width, float height, Dice& dice) const {
  walls(model, {vec2{width}, height, 2}, dice.split());
  const float stage = 1.2F * width;
  loggia(model.at({0, height, 0}), vec2{0.92F * width}, stage);
  crown(model.at({0, height + stage + 0.2F, 0}), 0.4F * width, dice.percent(40));
}

void Architect::minaret(const Modeller& model, float height) const {
  const float top = height;
  model.lathe({{0.8F, -kFootings},
               {0.65F, top - 3},
               {1.1F, top - 2.5F},
               {1.1F, top - 2.5F},
               {0.55F, top - 2.3F},
               {0.55F, top - 2.3F},
               {0.55F, top},
               {0.75F, top},
               {0, top + 3}},
              fine_ ? 10 : 5);
}

void Architect::trees(const Modeller& model, float height, Dice& dice) const {
  if (style_ == DistrictStyle::Gardens && dice.percent(70)) {
    model_blossom_tree(model, height, detail_, dice);
  } else {
    model_cypresses(model, height, detail_, dice);
  }
}

void Architect::house(const Modeller& model, Dice& dice) const {
  const Custom& custom = custom_of(style_);
  const vec2 size{dice.between(custom.widths.x, custom.widths.y),
                  dice.between(custom.widths.x, custom.widths.y - 0.5F)};
  const float height = dice.between(custom.heights.x, custom.heights.y);
  walls(model, {size, height, height > 9 ? 3 : 2}, dice.split());

  const Modeller roof = model.at({0, height, 0});
  const bool crowned = dice.percent(custom.crowned);
  const int rest = dice.whole(0, 99);
  if (crowned && style_ == DistrictStyle::Gardens) {
    model_hipped_roof(roof.painted(custom.tile), size);
  } else if (crowned) {
    const float radius = std::min(size.x, size.y) * dice.between(0.3F, 0.44F);
    crown(roof, radius, dice.percent(18));
  } else if (style_ == DistrictStyle::Towers && rest < 75) {
    model_battlements(roof, size, detail_);
  } else if (rest < 46) {
    walls(model.at({size.x * 0.18F, 0, -size.y * 0.15F}), {size * 0.56F, height + kStorey, 1},
          dice.split());
  } else if (rest < 68) {
    loggia(roof.at({-size.x * 0.1F, 0, 0}), size * vec2{0.75F, 0.6F}, 2.4F);
  } else if (rest < 88 && fine_) {
    stairs(model.at({-size.x / 2, 0, size.y / 2 + 0.8F}), size.x, height);
  }
}

void Architect::any_building(const Modeller& model, Dice dice) const {
  const Custom& custom = custom_of(style_);
  const Modeller plaster = model.painted(mix(kPlaster, custom.wash, dice.between(0, 1)));
  const int kind = dice.whole(0, 99);
  if (kind < custom.trees) {
    trees(model, dice.between(9, 14), dice);
  } else if (kind < custom.trees + custom.belfries) {
    const float width = dice.between(2.4F, 3.2F);
    belfry(plaster, width, dice.between(8, 12), dice);
  } else if (kind < custom.trees + custom.belfries + custom.minarets) {
    minaret(plaster, dice.between(11, 16));
  } else {
    house(plaster, dice);
  }
}

void Architect::mansion(const Modeller& model, Dice& dice) const {
  const vec2 size{dice.between(6.5F, 8), 6.5F};
  const float height = dice.between(12, 14.5F);
  walls(model, {size, height, 1}, dice.split());
  const Modeller roof = model.at({0, height, 0});
  if (dice.percent(55)) {
    crown(roof, dice.between(2.3F, 2.9F), false);
  } else {
    loggia(roof, size * vec2{0.8F, 0.7F}, 2.6F);
    crown(roof.at({0, 2.8F, 0}), 1.6F, true);
  }

  const Modeller front = model.at({0, height - 5.7F, size.y / 2});
  in_a_row(3, 1, [&](float x) { window(front.at({x, 0, 0}), true); });
  awning(front.at({0, 2, 0}), 3.6F);
  in_a_row(2, 3.2F, [&](float x) { window(front.at({x, -kStorey, 0}), x > 0); });
  // What shows through a street's arches, and under its bridges.
  for (const float storey : {2.0F, 3.0F}) {
    const Modeller floor = front.at({0, -storey * kStorey, 0});
    floor.at({0, 2.2F, 0}).painted(kShadow).block({size.x + 0.2F, 0.3F}, 0, 0.25F);
    in_a_row(4, 1.5F, [&](float x) { window(floor.at({x, 0, 0}), (x < 0) == (storey > 2)); });
  }

  const Modeller wing = model.at({size.x / 2 + 2, 0, 0.6F});
  const float terrace = height - 6;
  walls(wing, {{4, 4.5F}, terrace, 3}, dice.split());
  stairs(wing.at({2, 0, 1.4F}), 5, terrace);
  if (dice.percent(65)) {
    const vec3 tower{size.x / 2 + 8, 0, -4};
    belfry(model.at(tower), 2.5F, height - 5, dice);
    washing_line(model, {size.x / 2, height - 0.9F, size.y / 2 - 0.3F},
                 tower + vec3{-1.1F, height - 2.6F, 1.1F}, dice.split());
  }
}

void Architect::landmark(const Modeller& model, bool grand, Dice dice) const {
  const Modeller plaster = model.painted(kNearPlaster);
  if (grand) {
    mansion(plaster.at({-3, 0, 0}), dice);
  } else {
    belfry(plaster, 3.2F, dice.between(11, 14), dice);
    house(plaster.at({-4, 0, 1}), dice);
  }
  trees(model.at({-9.5F, 0, 1}), dice.between(11, 14), dice);
}

void Architect::rotunda(const Modeller& model, Dice dice) const {
  const Modeller plaster = model.painted(kPlaster);
  float floor = 0;
  float radius = dice.between(10, 12);
  for (int tier = 0; tier < 3; ++tier) {
    const float top = floor + 6.5F;
    plaster.lathe({{radius, floor - kFootings},
                   {radius, top - 0.5F},
                   {radius, top - 0.5F},
                   {radius + 0.4F, top},
                   {radius + 0.4F, top},
                   {0, top + 0.5F}},
                  20);
    const int count = static_cast<int>(radius * 1.2F) + 3;
    for (int i = 0; i < count; ++i) {
      const bool lit = tier > 0 && dice.percent(75);
      model.turned(kTau * static_cast<float>(i) / static_cast<float>(count))
          .at({0, floor + 1, radius + 0.1F})
          .painted(lit ? palette::kLamplight : kDarkWindow, lit ? Finish::Glowing : Finish::Matte)
          .pane({2, 4.2F}, 4);
    }
    floor = top;
    radius *= 0.62F;
  }
  crown(plaster.at({0, floor, 0}), radius * 1.45F, false);
  for (int tower = 0; tower < 3; ++tower) {
    const Modeller site = plaster.turned(2.1F * static_cast<float>(tower)).at({14, 0, 0});
    belfry(site, 3.6F, dice.between(3, 10), dice);
  }
}

void Architect::viaduct_span(vec3 from, vec3 to, float drop) const {
  constexpr float kWidth = 3;
  const vec3 run = to - from;
  const float length = glm::length(ground_plan(run));
  const Station middle{(from + to) / 2.0F, vec3{run.x, 0, run.z} / length};
  mat4 frame = middle.matrix();
  frame[0].y = run.y / length;  // sheared, so that the road climbs and the piers stay upright
  const Modeller span = Modeller{patch_.mesh}.in(frame).painted(kPlaster);

  // Neighbours overlap a little, to close the outside of a curve.
  const float half = length / 2 + 0.2F;
  if (sketch_) {
    sketch_arch(span, half, 0.35F * length, drop);
  } else {
    span.at({0, 0, kWidth / 2})
        .arched_wall({2 * half, -drop, 0, kWidth, 0.35F * length, -1.3F, arcs(7)});
  }
  const Modeller road = span.painted(kPlaster, Finish::Gilded);
  const float edge = kWidth / 2 + 0.2F;
  road.face({{-half, 0, edge}, {half, 0, edge}, {half, 0, -edge}, {-half, 0, -edge}});
  road.face({{-half, -0.4F, edge}, {half, -0.4F, edge}, {half, 0, edge}, {-half, 0, edge}});
  road.face({{half, -0.4F, -edge}, {-half, -0.4F, -edge}, {-half, 0, -edge}, {half, 0, -edge}});

  const vec3 lamp = from + kUp * 1.5F;
  patch_.sprites.push_back({lamp, vec2{1.45F}, rgb(0xFFA868), 0.36F});
  if (!sketch_)
    patch_.sprites.push_back({lamp, vec2{0.38F}, rgb(0xFFEFD0), 0.9F, SpriteShape::Disc});
}

}  // namespace handfast::render
