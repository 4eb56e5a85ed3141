#include "client/ui/story/street_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "client/render/dice.hpp"
#include "client/ui/story/tally.hpp"
#include "client/ui/widgets.hpp"
#include "common/level/districts.hpp"

namespace handfast::ui {
namespace {

constexpr double kPitch = 3;  // tiles between a road's points
constexpr double kGlimpse = 18;
constexpr double kLeastWindow = 150;
constexpr float kMargin = 56;
constexpr Colour kGround{0x141845};
constexpr std::array<Colour, 4> kDistrictColours{{kCream, {0xA9B8FF}, kLamp, {0xE2C2FF}}};

PlanPoint plan_point(const World& world, Place place) {
  return world.street(place.street).path.at(place.position.x.to_double()).position;
}

StreetMap::Road road_along(const World& world, StreetId id, double from, double to) {
  const Street& street = world.street(id);
  const Object* district = district_at(world, {id, {street.size.x / 2, {}}});
  StreetMap::Road road{id, district != nullptr ? district->district : kNoEntity, {}, street.name};
  from = std::max(from, 0.0);
  to = std::min(to, street.size.x.to_double());
  const int steps = std::max(1, static_cast<int>((to - from) / kPitch));
  for (int step = 0; step <= steps; ++step) {
    road.points.push_back(street.path.at(from + (to - from) * step / steps).position);
  }
  return road;
}

void add_untaken(StreetMap& map, const World& world, const State& state, const Street& street) {
  const auto glimpse = [&](StreetId to, Fixed x) {
    if (has_walked(state, to)) return;
    map.untaken.push_back(
        road_along(world, to, x.to_double() - kGlimpse, x.to_double() + kGlimpse));
  };
  if (street.at_start) glimpse(street.at_start->to, street.at_start->shift.x);
  if (street.at_end) glimpse(street.at_end->to, street.size.x + street.at_end->shift.x);
  for (const Way& way : street.ways) glimpse(way.to, way.far.centre().x);
}

bool has_district(const StreetMap& map, EntityId district) {
  return std::ranges::count(map.walked, district, &StreetMap::Road::district) > 0;
}

class MapView {
 public:
  MapView(Canvas& canvas, Rect room, const World& world, MapWindow window, EntityId chosen)
      : canvas_{canvas},
        room_{room},
        world_{world},
        middle_{window.middle},
        scale_{std::min((room.width - 2 * kMargin) / window.size.x,
                        (room.height - 2 * kMargin) / window.size.y)},
        chosen_{chosen} {}

  void draw(const StreetMap& map, Micros age) {
    canvas_.box(room_, {kGround, kMist.faded(0.35F), 1.2F, 18});
    for (const StreetMap::Road& road : map.walked) draw_houses(road);
    for (const StreetMap::Road& road : map.untaken) {
      for (const PlanPoint point : road.points) {
        if (const auto at = find(point)) canvas_.disc(*at, 1.6F, {kMist.faded(0.55F)});
      }
    }
    // Each has a dark casing, so that where two cross one passes over the other.
    for (const StreetMap::Road& road : map.walked) {
      draw_road(road, 10, kGround);
      draw_road(road, 4.5F, colour_of_district(road.district));
    }
    for (const StreetMap::Road& road : map.walked) {
      for (const PlanPoint end : {road.points.front(), road.points.back()}) {
        if (const auto at = find(end)) {
          canvas_.disc(*at, 5, {kGround, colour_of_district(road.district), 2});
        }
      }
    }
    for (const StreetMap::Keepsake& keepsake : map.keepsakes) {
      const auto at = find(keepsake.at);
      if (!at) continue;
      draw_keepsake(canvas_, *at, 21, keepsake.is_found);
      taken_.push_back({at->x - 10, at->y - 10, 20, 20});
    }
    for (const StreetMap::Walker& runner : map.runners) draw_runner(runner, age);
    for (const EntityId district : world_.districts()) draw_title(map, district);
    for (const StreetMap::Road& road : map.walked) draw_name(road);
  }

 private:
  [[nodiscard]] std::optional<Point> find(PlanPoint point) const {
    constexpr float kInset = 12;
    const PlanPoint offset = (point - middle_) * scale_;
    const Point at{room_.middle().x + static_cast<float>(offset.x),
                   room_.middle().y + static_cast<float>(offset.y)};
    const Rect inside{room_.x + kInset, room_.y + kInset, room_.width - 2 * kInset,
                      room_.height - 2 * kInset};
    return inside.contains(at) ? std::optional{at} : std::nullopt;
  }

  [[nodiscard]] Colour colour_of_district(EntityId district) const {
    if (chosen_ != kNoEntity && district != chosen_) return {0x4A4E8C};
    const auto order = world_.districts();
    const auto place = static_cast<std::size_t>(std::ranges::find(order, district) - order.begin());
    return kDistrictColours[place % kDistrictColours.size()];
  }

  void draw_road(const StreetMap::Road& road, float thickness, Colour colour) {
    // A casing stops short of the ends, or it would cut the road that this one carries on.
    const std::size_t spared = thickness > 5 ? 2 : 0;
    for (std::size_t i = 1 + spared; i + spared < road.points.size(); ++i) {
      const auto from = find(road.points[i - 1]);
      const auto to = find(road.points[i]);
      if (from && to) canvas_.line(*from, *to, thickness, colour);
    }
  }

  // Roofs on either side, fainter further out, so that the city fills in as it is walked.
  void draw_houses(const StreetMap::Road& road) {
    constexpr std::array kRows{-17.0, -11.5, -6.0, 6.0, 11.5, 17.0};
    const Colour colour = colour_of_district(road.district);
    for (std::size_t i = 1; i < road.points.size(); i += 2) {
      const PlanPoint along = (road.points[i] - road.points[i - 1]) * (1 / kPitch);
      render::Dice dice{road.street, static_cast<std::int64_t>(i)};
      for (const double row : kRows) {
        const auto at = find(road.points[i] + along * dice.either_way(1) +
                             PlanPoint{-along.y, along.x} * (row + dice.either_way(1)));
        const float side = dice.between(2.6F, 4.2F) * static_cast<float>(scale_);
        const bool is_dome = dice.percent(25);
        const auto nearness = static_cast<float>(1 - std::abs(row) / 24);
        if (!dice.percent(static_cast<int>(110 * nearness)) || !at) continue;
        canvas_.box({at->x - side / 2, at->y - side / 2, side, side},
                    {.fill = colour.faded(0.42F * nearness), .radius = side / (is_dome ? 2 : 7)});
      }
    }
  }

  // On either side of a point, along `across`. Returns false if both are taken.
  bool draw_label(Point near, PlanPoint across, const std::string& words, TextStyle style) {
    const std::string text = fitted(canvas_, words, style.size, room_.width - 60);
    const Point size{canvas_.width_of(text, style.size) + style.size, 1.6F * style.size};
    const Point offset{static_cast<float>(across.x) * (size.x / 2 + 14),
                       static_cast<float>(across.y) * (size.y / 2 + 14)};
    for (const float side : {1.F, -1.F}) {
      const float left = std::clamp(near.x + side * offset.x - size.x / 2, room_.x + 6,
                                    room_.x + room_.width - size.x - 6);
      const Rect plate{left, near.y + side * offset.y - size.y / 2, size.x, size.y};
      const auto covers = [&](const Rect& taken) {
        return std::abs(plate.middle().x - taken.middle().x) < (plate.width + taken.width) / 2 &&
               std::abs(plate.middle().y - taken.middle().y) < (plate.height + taken.height) / 2;
      };
      if (!room_.contains({left, plate.y}) || !room_.contains({left, plate.y + size.y}) ||
          std::ranges::any_of(taken_, covers)) {
        continue;
      }
      canvas_.box(plate, {.fill = kGround.faded(0.8F), .radius = size.y / 2});
      style.align = Align::Centre;
      canvas_.text(plate.middle(), text, style);
      taken_.push_back(plate);
      return true;
    }
    return false;
  }

  void draw_title(const StreetMap& map, EntityId district) {
    if (chosen_ != kNoEntity || !has_district(map, district)) return;
    const MapWindow own = window_on(map, district);
    const TextStyle style{18, colour_of_district(district)};
    // Below its streets, above them, or else among them.
    for (const double side : {1.0, -1.0, 0.0}) {
      const auto at = find(own.middle + PlanPoint{0, side * own.size.y / 2});
      const PlanPoint away{0, side < 0 ? -1.0 : 1.0};
      if (at && draw_label(*at, away, title_of_district(world_.object(district)), style)) return;
    }
  }

  // Only when they are not too small for it.
  void draw_name(const StreetMap::Road& road) {
    const bool is_named = chosen_ == kNoEntity ? scale_ > 1 : road.district == chosen_;
    const std::size_t middle = road.points.size() / 2;
    const PlanPoint along = (road.points[middle] - road.points[middle - 1]) * (1 / kPitch);
    const auto at = find(road.points[middle]);
    if (is_named && at) draw_label(*at, {along.y, -along.x}, road.name, {13, kMist});
  }

  // A pin each, leaning apart so that both show when they stand together.
  void draw_runner(const StreetMap::Walker& runner, Micros age) {
    const auto at = find(runner.at);
    if (!at) return;
    const Colour colour = colour_of(runner.role);
    const float ripple = std::fmod(static_cast<float>(age) / kMicrosPerSecond, 1.6F) / 1.6F;
    const Point head{at->x + (runner.role == Role::Alchemist ? -16.F : 16.F), at->y + 30};
    canvas_.disc(*at, 6 + 22 * ripple, {kInk.faded(0), colour.faded(1 - ripple), 2});
    canvas_.line(*at, head, 2, colour);
    canvas_.disc(*at, 5.5F, {colour, kInk, 1.5F});
    canvas_.disc(head, 14, {kInk, colour, 2});
    draw_emblem(canvas_, head, 15, runner.role);
    taken_.push_back({at->x - 32, at->y - 8, 64, 54});
  }

  Canvas& canvas_;
  Rect room_;
  const World& world_;
  PlanPoint middle_;
  double scale_;  // units a tile
  EntityId chosen_;
  std::vector<Rect> taken_;
};

}  // namespace

StreetMap map_of(const World& world, const State& state) {
  StreetMap map;
  for (StreetId id = 0; id < world.streets().size(); ++id) {
    if (!has_walked(state, id)) continue;
    map.walked.push_back(road_along(world, id, 0, world.street(id).size.x.to_double()));
    add_untaken(map, world, state, world.street(id));
  }
  for (const EntityId id : world.keepsakes()) {
    const Object& keepsake = world.object(id);
    if (!has_walked(state, keepsake.street)) continue;
    map.keepsakes.push_back({plan_point(world, keepsake.place()), state.devices.get(id).on});
  }
  for (const Runner& runner : state.runners) {
    if (runner.presence == Presence::Empty) continue;
    map.runners.push_back({plan_point(world, runner.body.place()), runner.role});
  }
  return map;
}

MapWindow window_on(const StreetMap& map, EntityId district) {
  const bool is_walked = district != kNoEntity && has_district(map, district);
  std::vector<PlanPoint> points;
  for (const StreetMap::Road& road : map.walked) {
    if (is_walked && road.district != district) continue;
    points.insert(points.end(), road.points.begin(), road.points.end());
  }
  if (points.empty()) return {};
  const auto across = std::ranges::minmax(points, {}, &PlanPoint::x);
  const auto down = std::ranges::minmax(points, {}, &PlanPoint::y);
  return {{(across.min.x + across.max.x) / 2, (down.min.y + down.max.y) / 2},
          {std::max(across.max.x - across.min.x, kLeastWindow),
           std::max(down.max.y - down.min.y, kLeastWindow)}};
}

void draw_map(Canvas& canvas, Rect room, const World& world, const StreetMap& map, MapWindow window,
              EntityId chosen, Micros age) {
  MapView{canvas, room, world, window, chosen}.draw(map, age);
}

}  // namespace handfast::ui
