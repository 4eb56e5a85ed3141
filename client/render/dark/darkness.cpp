#include "client/render/dark/darkness.hpp"

#include <array>
#include <cstddef>
#include <optional>

#include "client/render/budget.hpp"
#include "client/render/dark/hall.hpp"
#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kEdge = 2;     // tiles either side of a border, as in assets/shaders/common.glsl
constexpr float kStep = 1.5F;  // between the places at which a street is sampled
constexpr float kReach = 80;   // beyond the camera's distance
constexpr float kEndless = 1000;

vec2 ray_to(const View& view, vec3 point) {
  const vec3 local = view.eye.local(point);
  return vec2{local} / std::max(-local.z, 1.0F);
}

// A place along a dark place's bottom edge.
struct Sounding {
  float x = 0;
  Station station;
};

std::vector<Sounding> soundings_near(const World& world, const Object& dark, const View& view) {
  const vec2 left = upright({dark.area.min.x, dark.area.max.y});
  const float width = dark.area.size().x.to_float();
  const int count = static_cast<int>(width / kStep) + 1;
  std::vector<Sounding> soundings;
  for (int i = 0; i <= count; ++i) {
    const float x = left.x + width * static_cast<float>(i) / static_cast<float>(count);
    const Station station = station_at(world, dark.street, {x, left.y});
    const float spare = distance(ground_plan(station.origin), ground_plan(view.eye.origin)) -
                        view.distance - kReach;
    if (spare > 0) {
      i += static_cast<int>(spare / kStep);
    } else if (view.depth_of(station.origin) > View::kNear) {
      soundings.push_back({x, station});
    }
  }
  return soundings;
}

DarkBox box_round(const World& world, const Object& dark, const std::vector<Sounding>& soundings,
                  const View& view) {
  DarkBox box{vec2{kEndless}, vec2{-kEndless}, 1, has_hall(dark)};
  for (const Sounding& sounding : soundings) {
    const float x = ray_to(view, sounding.station.origin).x;
    box.least.x = std::min(box.least.x, x);
    box.most.x = std::max(box.most.x, x);
  }
  const vec3 focus = view.eye.point({0, 0, -view.distance});
  const vec3 foot = std::ranges::min(soundings, {}, [&](const Sounding& sounding) {
                      return distance(sounding.station.origin, focus);
                    }).station.origin;
  const bool grounded =
      dark.flag(Property::Flooded) || dark.area.max.y >= world.street(dark.street).size.y;
  box.least.y = grounded ? -kEndless : ray_to(view, foot).y;
  box.most.y = ray_to(view, foot + kUp * dark.area.size().y.to_float()).y;
  return box;
}

// Its pattern is its place in street space, and its normal's x how much of it shows.
void add_water(Mesh& mesh, const std::vector<Sounding>& soundings, float solidity) {
  constexpr std::array kDepths{-5.0F, -1.0F, 4.0F, 13.0F, 21.0F};
  constexpr auto kAcross = static_cast<std::uint32_t>(kDepths.size());
  for (std::size_t i = 0; i < soundings.size(); ++i) {
    const Sounding& here = soundings[i];
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const float from_shore = std::min(here.x - soundings.front().x, soundings.back().x - here.x);
    for (const float depth : kDepths) {
      const float cover = depth == kDepths.front() || depth == kDepths.back()
                              ? 0
                              : solidity * ease(0, 3, from_shore);
      mesh.vertices.push_back({here.station.point({0, 0, depth}), {cover, 0, 0}, {here.x, depth}});
    }
    if (i == 0 || here.x - soundings[i - 1].x > 2 * kStep) continue;
    for (std::uint32_t far = first; far + 1 < first + kAcross; ++far) {
      const std::uint32_t before = far - kAcross;
      mesh.indices.insert(mesh.indices.end(), {before, before + 1, far + 1, before, far + 1, far});
    }
  }
}

float pooled(const Lights& lights, vec3 point) {
  float sum = 0;
  for (const Light& light : lights) {
    const vec3 gap = (point - light.centre) / light.radius;
    sum += std::max(0.0F, 1 - dot(gap, gap)) * light.strength;
  }
  return sum;
}

}  // namespace

bool Gloom::hides_city(const View& view) const {
  // The hall stands further back than the box was measured, and so looks smaller.
  const vec2 middle{view.aside, view.shift};
  const vec2 half = view.spread * 1.2F;
  return std::ranges::any_of(boxes, [&](const DarkBox& box) {
    return box.has_hall && box.strength == 1 && all(lessThan(box.least, middle - half)) &&
           all(greaterThan(box.most, middle + half));
  });
}

float darkness_at(const World& world, Spot spot) {
  float sum = 0;
  const auto add = [&](StreetId street, vec2 point) {
    for (const Object& object : world.street(street).objects) {
      if (object.kind != ObjectClass::Dark) continue;
      const vec2 inside = upright(object.area.size()) * vec2{0.5F, -0.5F} -
                          abs(point - upright(object.area.centre()));
      sum += ease(-kEdge, kEdge, inside.x) * ease(-kEdge, 0, inside.y);
    }
  };
  add(spot.street, spot.position);
  const Street& street = world.street(spot.street);
  for (const std::optional<Seam>& seam : {street.at_start, street.at_end}) {
    if (seam) add(seam->to, spot.position + upright(seam->shift));
  }
  return std::min(sum, 1.0F);
}

Gloom gloom_in(const World& world, const Neighbourhood& neighbourhood, const View& view) {
  constexpr int kMostDarks = 256;  // that are looked at, in view or not
  Gloom gloom;
  int darks = 0;
  for (const auto& [street, solidity] : neighbourhood.streets()) {
    for (const Object& dark : world.street(street).objects) {
      if (dark.kind != ObjectClass::Dark || ++darks > kMostDarks || is_full(gloom.water)) continue;
      const std::vector<Sounding> soundings = soundings_near(world, dark, view);
      if (soundings.empty()) continue;
      DarkBox box = box_round(world, dark, soundings, view);
      box.strength = solidity;
      const vec2 middle{view.aside, view.shift};
      const vec2 gap = abs(middle - clamp(middle, box.least, max(box.least, box.most)));
      if (any(greaterThan(gap, view.spread + kEdge / view.distance))) continue;
      gloom.boxes.push_back(box);
      if (dark.flag(Property::Flooded)) add_water(gloom.water, soundings, solidity);
    }
  }
  std::ranges::sort(gloom.boxes, {}, [](const DarkBox& box) {
    return length(clamp(vec2{0}, box.least, max(box.least, box.most)));
  });
  return gloom;
}

void add_motes(Particles& particles, const World& world, Spot spot, const Lights& lights,
               float clock) {
  constexpr float kCell = 1.7F;
  constexpr glm::ivec2 kCells{14, 6};
  const float dark = darkness_at(world, spot);
  if (dark == 0) return;
  const Station here = station_at(world, spot);
  const glm::ivec2 middle{floor(spot.position / kCell)};
  for (int x = middle.x - kCells.x; x <= middle.x + kCells.x; ++x) {
    const Station column = station_at(world, spot.street, {static_cast<float>(x) * kCell, 0});
    for (int y = middle.y - kCells.y / 2; y <= middle.y + kCells.y; ++y) {
      Dice dice{spot.street, x, y};
      const float phase = dice.between(0, kTau) + clock * dice.between(0.15F, 0.4F);
      const vec2 drift = unit(phase) * 0.7F + vec2{dice.either_way(0.8F), dice.either_way(0.8F)};
      const vec3 point = column.point({drift + vec2{0, static_cast<float>(y) * kCell}, 0});
      const float shine = dark * std::min(pooled(lights, point), 1.0F) *
                          ease(-1, 1, point.y - here.origin.y) *
                          ease(-0.6F, 1, std::sin(3 * phase));
      if (shine < 0.03F) continue;
      particles.push_back({point, dice.between(0.12F, 0.24F), rgb(0xFFE9CC), Flipbook::Spark, 0.7F,
                           0, 0.7F * shine});
    }
  }
}

}  // namespace handfast::render
