#include "client/render/dark/hall.hpp"

#include <array>
#include <map>
#include <span>
#include <vector>

#include "client/render/city/roofs.hpp"

namespace handfast::render {
namespace {

constexpr float kBay = 5.8F;
constexpr std::array kRows{-3.0F, -8.0F, -13.0F, -18.0F};
constexpr float kThickness = 0.9F;

// Above the floor of a tier.
constexpr float kCapital = 4.5F;
constexpr float kSpring = 5.7F;
constexpr float kCornice = 8.9F;
constexpr float kTier = 13;

constexpr Colour kPale = rgb(0xF2ECF0);
constexpr Colour kRuddy = rgb(0xCCA4AC);
constexpr Colour kMoonlitGlass = rgb(0x2C3C80);

struct Extent {
  float left = 0;
  float right = 0;
  float bottom = 0;
  float top = 0;
  float floor = 0;
};

// The height of most of the floor that the place holds.
float main_floor(const Street& street, Box area) {
  std::map<Fixed, Fixed> lengths;
  const Stretch whole{area.min.x.to_float(), area.max.x.to_float()};
  for (const std::uint32_t index : indices_near(street.edge_grid, street, whole)) {
    const Edge& edge = street.edges[index];
    const Fixed run = std::min(edge.to.x, area.max.x) - std::max(edge.from.x, area.min.x);
    if (run > Fixed{} && edge.from.y > area.min.y && edge.from.y <= area.max.y) {
      lengths[edge.from.y] = std::min(lengths[edge.from.y] + run, area.size().x);
    }
  }
  const auto longest =
      std::ranges::max_element(lengths, {}, [](auto entry) { return entry.second; });
  return -(longest == lengths.end() ? area.max.y : longest->first).to_float();
}

Extent extent_of(const Street& street, const Object& dark) {
  const Box area = dark.area;
  const bool grounded = dark.flag(Property::Flooded) || area.max.y >= street.size.y;
  return {std::max(area.min.x, Fixed{}).to_float(), std::min(area.max.x, street.size.x).to_float(),
          grounded ? -street.size.y.to_float() - kViaductDrop : -area.max.y.to_float(),
          -std::max(area.min.y, Fixed{}).to_float(), main_floor(street, area)};
}

void panel(const Modeller& model, float width, float bottom, float top) {
  if (top <= bottom) return;
  const float half = width / 2;
  model.face({{-half, bottom, 0}, {half, bottom, 0}, {half, top, 0}, {-half, top, 0}});
}

// From `foot` up to the spring of the arches. Rings all the way up catch the light.
void column(const Modeller& model, float foot, bool near) {
  std::vector<vec2> shaft{{0.42F, foot}};
  for (float y = -4; y < kCapital - 1.2F; y += near ? 1.3F : 2.6F) {
    if (y > foot) shaft.emplace_back(0.39F - 0.008F * y, y);
  }
  shaft.insert(shaft.end(), {{0.34F, kCapital - 1},
                             {0.42F, kCapital - 0.92F},
                             {0.36F, kCapital - 0.8F},
                             {0.58F, kCapital}});
  const Modeller axis = model.at({0, 0, -kThickness / 2});
  axis.lathe(shaft, near ? 10 : 6);
  axis.box({-0.72F, kCapital, -0.62F}, {0.72F, kCapital + 0.3F, 0.62F});
}

void arch(const Modeller& model, float bay, bool near) {
  const int stones = near ? 13 : 7;
  const float radius = std::min(bay, kBay) / 2 - 0.5F;
  model.arched_wall({bay, kCapital + 0.3F, kCornice, kThickness, radius, kSpring + radius, stones});
  for (int stone = 0; stone < stones; ++stone) {
    const vec2 from = unit(kPi * static_cast<float>(stone) / static_cast<float>(stones));
    const vec2 to = unit(kPi * static_cast<float>(stone + 1) / static_cast<float>(stones));
    const float outer = radius + 0.48F;
    model.at({0, kSpring, 0.06F})
        .painted(stone % 2 == 0 ? kRuddy : kPale, Finish::Vault)
        .face({{from * radius, 0}, {from * outer, 0}, {to * outer, 0}, {to * radius, 0}});
  }
}

void clerestory(const Modeller& model) {
  const Modeller glass =
      model.at({0, kCornice + 0.6F, 0.05F}).painted(kMoonlitGlass, Finish::Glowing);
  glass.pane({0.56F, 1.5F}, 5);
  for (const float x : {-1.0F, 1.0F}) glass.at({x, 0, 0}).pane({0.56F, 1.15F}, 5);
}

// One bay of every row and tier, with its column on the left. The model stands in its middle.
void model_bay(const Modeller& stone, const Extent& hall, float bay, bool last, bool fine) {
  const float lowest =
      hall.floor -
      kTier * std::max(0.0F, std::floor((hall.floor - hall.bottom - kViaductDrop) / kTier));
  const Modeller wall = stone.painted(mix(kPale, palette::kInk, 0.3F), Finish::Vault);
  for (const float depth : std::span{kRows}.first(fine ? kRows.size() : 2)) {
    const bool near = depth == kRows.front();
    float built = hall.bottom;
    for (int tier = 0; lowest + kTier * static_cast<float>(tier) + kCornice <= hall.top; ++tier) {
      const float floor = lowest + kTier * static_cast<float>(tier);
      const vec3 place{0, floor, depth};
      const float foot = tier == 0 ? hall.bottom - floor : 0;
      column(stone.at(place - vec3{bay / 2, 0, 0}), foot, near);
      if (last) column(stone.at(place + vec3{bay / 2, 0, 0}), foot, near);
      arch(stone.at(place), bay, near);
      built = std::min(floor + kTier, hall.top);
      panel(wall.at({0, 0, depth}), bay, floor + kCornice, built);
      if (near && built > floor + kCornice + 2.3F) clerestory(stone.at(place));
    }
    if (!near) continue;
    panel(wall.at({0, 0, depth}), bay, built, hall.top);
    if (hall.top - built > 5 && built > hall.bottom) {
      wall.at({0, hall.top - 5, depth + 0.05F})
          .painted(kRuddy, Finish::Vault)
          .pane({0.5F * bay, 4}, 6);
    }
  }
  panel(wall.at({0, 0, -kHallDepth}), bay, hall.bottom, hall.top);
  wall.box({-bay / 2, hall.top, -kHallDepth}, {bay / 2, hall.top + 0.5F, kRows.front() + 0.3F});
}

// `side` is -1 at the left end and 1 at the right. Its outside is in the moonlight.
void model_end(const Modeller& model, const Extent& hall, float side) {
  const float depth = kHallDepth + kRows.front();
  const Modeller middle =
      model.at({side < 0 ? hall.left : hall.right, 0, kRows.front() - depth / 2});
  panel(middle.turned(-side * kPi / 2).painted(kPale, Finish::Vault), depth, hall.bottom, hall.top);
  const Modeller outside = middle.turned(side * kPi / 2).at({0, 0, 0.05F});
  model_upright(outside.painted(palette::kWall, Finish::Masonry),
                {{{-depth / 2, hall.bottom, 0},
                  {depth / 2, hall.bottom, 0},
                  {depth / 2, hall.top, 0},
                  {-depth / 2, hall.top, 0}}},
                hall.bottom);
}

}  // namespace

void model_hall(const Modeller& model, const Street& street, const Object& dark, Stretch stretch) {
  const Extent hall = extent_of(street, dark);
  if (hall.right <= hall.left) return;
  const int count = std::max(1, static_cast<int>(std::lround((hall.right - hall.left) / kBay)));
  const float bay = (hall.right - hall.left) / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    const float middle = hall.left + bay * (static_cast<float>(i) + 0.5F);
    if (!stretch.holds(middle)) continue;
    // At a seam, the hall may go on in the next street.
    const bool ends = i + 1 == count && !(street.at_end && dark.area.max.x >= street.size.x);
    model_bay(model.at({middle, 0, 0}).painted(kPale, Finish::Vault), hall, bay, ends,
              stretch.fine);
    if (i % 2 == 1) {
      model_dome(model.at({middle, hall.top + 0.5F, -8}).painted(kPale, Finish::Vault),
                 i % 4 == 1 ? 3.8F : 2.4F, Detail::Coarse);
    }
    if (i == 0 && !(street.at_start && hall.left == 0)) model_end(model, hall, -1);
    if (ends) model_end(model, hall, 1);
  }
}

}  // namespace handfast::render
