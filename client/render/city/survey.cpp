#include "client/render/city/survey.hpp"

#include <utility>

#include "client/render/camera.hpp"
#include "client/render/dark/hall.hpp"
#include "common/level/districts.hpp"

namespace handfast::render {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr std::size_t kSparseStep = 6;
constexpr int kNeighbours = 4;  // milestones either way that count as nearby

// The camera's ground is a wedge that opens from a little behind each milestone.
constexpr float kClearBehind = 4;
constexpr float kClearAlong = 5;
constexpr float kWedgeSlope = 0.55F;
constexpr float kClearBelow = 6;
constexpr float kWedgeReach = 1.3F * Camera::kFurthest;

constexpr float kCell = 64;
// More come only from dozens of streets in one place, which add nothing to the first few.
constexpr std::size_t kMostInCell = 512;

glm::ivec2 cell_of(vec2 place) { return floor(place / kCell); }

struct Floors {
  float lowest = kInfinity;
  float highest = -kInfinity;

  void include(Floors more) {
    lowest = std::min(lowest, more.lowest);
    highest = std::max(highest, more.highest);
  }
};

// In street space, for each milestone.
std::vector<Floors> floors_of(const Street& street) {
  const int last = static_cast<int>(std::ceil(street.size.x.to_float() / Survey::kSpacing));
  std::vector<Floors> floors(last + 1);
  const auto nearest = [](float x) { return static_cast<int>(std::lround(x / Survey::kSpacing)); };
  for (const Edge& edge : street.edges) {
    if (edge.to.x <= edge.from.x) continue;
    const vec2 from = upright(edge.from);
    const vec2 to = upright(edge.to);
    const int end = std::min(last, nearest(to.x) + kNeighbours);
    for (int i = std::max(0, nearest(from.x) - kNeighbours); i <= end; ++i) {
      floors[i].include({std::min(from.y, to.y), std::max(from.y, to.y)});
    }
  }
  const float map_bottom = -street.size.y.to_float();
  for (Floors& gap : floors) {
    if (gap.lowest == kInfinity) gap = {map_bottom, map_bottom};
  }
  return floors;
}

bool is_roofed(const Street& street, float x) {
  return std::ranges::any_of(street.index.of_class(ObjectClass::Dark), [&](std::uint16_t number) {
    const Object& object = street.objects[number];
    return has_hall(object) && x > object.area.min.x.to_float() - Survey::kSpacing &&
           x < object.area.max.x.to_float() + Survey::kSpacing;
  });
}

}  // namespace

Survey::Survey(const World& world) {
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    const std::vector<Floors> floors = floors_of(street);
    for (std::size_t i = 0; i < floors.size(); ++i) {
      const float x = std::min(static_cast<float>(i) * kSpacing, street.size.x.to_float());
      const Station station = station_at(world, static_cast<StreetId>(id), {x, floors[i].lowest});
      milestones_.push_back({station, floors[i].highest - floors[i].lowest, is_roofed(street, x)});
      if (i % kSparseStep != 0 && i + 1 != floors.size()) continue;
      const Place place{static_cast<StreetId>(id), {Fixed::nearest(x), {}}};
      samples_.push_back({station.origin, district_at(world, place)});
    }
    for (const Way& way : street.ways) {
      if (way.kind == ObjectClass::Alley) add_sweep(world, static_cast<StreetId>(id), way);
    }
  }
  for (const Milestone& milestone : std::exchange(milestones_, {})) {
    const glm::ivec2 cell = cell_of(ground_plan(milestone.station.origin));
    std::vector<std::size_t>& members = cells_[{cell.x, cell.y}];
    if (members.size() == kMostInCell) continue;
    members.push_back(milestones_.size());
    milestones_.push_back(milestone);
  }
}

// Turning into an alley, the camera passes through every heading between the two streets'.
void Survey::add_sweep(const World& world, StreetId street, const Way& alley) {
  constexpr int kHeadings = 6;
  const Station mouth = station_at(world, Place{street, alley.area.foot()});
  const vec3 onward =
      Station{{}, mouth.along}.local(station_at(world, Place{alley.to, alley.far.foot()}).along);
  const float swing = std::atan2(onward.z, onward.x);
  for (int i = 1; i < kHeadings; ++i) {
    const vec2 way = unit(swing * static_cast<float>(i) / kHeadings);
    milestones_.push_back({{mouth.origin, mouth.direction({way.x, 0, way.y})}, kInfinity});
  }
}

Survey Survey::around(vec2 centre, float radius) const {
  Survey part;
  const glm::ivec2 first = cell_of(centre - radius - kWedgeReach);
  const glm::ivec2 last = cell_of(centre + radius + kWedgeReach);
  for (int x = first.x; x <= last.x; ++x) {
    const auto end = cells_.upper_bound({x, last.y});
    for (auto cell = cells_.lower_bound({x, first.y}); cell != end; ++cell) {
      for (const std::size_t index : cell->second) {
        const Milestone& milestone = milestones_[index];
        if (distance(ground_plan(milestone.station.origin), centre) < radius + kWedgeReach) {
          part.milestones_.push_back(milestone);
        }
      }
    }
  }
  return part;
}

float Survey::headroom(vec2 centre, float radius) const {
  float headroom = kInfinity;
  for (const Milestone& milestone : milestones_) {
    const vec3 local = milestone.station.local({centre.x, 0, centre.y});
    const float depth = std::max(local.z, 0.0F);
    const float behind = milestone.roofed ? kHallDepth : kClearBehind;
    if (local.z < -behind - radius || local.z > Camera::kFurthest + radius) continue;
    if (std::abs(local.x) > kClearAlong + radius + kWedgeSlope * depth) continue;
    headroom =
        std::min(headroom, milestone.station.origin.y -
                               (milestone.roofed && local.z < 0 ? kViaductDrop : kClearBelow));
  }
  return headroom;
}

bool Survey::is_under_street(vec2 centre, float radius) const {
  return std::ranges::any_of(milestones_, [&](const Milestone& milestone) {
    return distance(ground_plan(milestone.station.origin), centre) < radius;
  });
}

float Survey::street_level(vec2 place) const {
  double sum = 0;
  double weights = 0;
  for (const auto& [point, district] : samples_) {
    const vec2 gap = ground_plan(point) - place;
    const double spread = 400.0 + dot(gap, gap);
    const double weight = 1 / (spread * spread);
    sum += point.y * weight;
    weights += weight;
  }
  return static_cast<float>(sum / weights);
}

const Survey::Sample& Survey::nearest_sample(vec2 place) const {
  const Sample* nearest = &samples_.front();
  float least = kInfinity;
  for (const Sample& sample : samples_) {
    const vec2 gap = ground_plan(sample.point) - place;
    if (dot(gap, gap) >= least) continue;
    least = dot(gap, gap);
    nearest = &sample;
  }
  return *nearest;
}

float Survey::distance_to_street(vec2 place) const {
  return distance(ground_plan(nearest_sample(place).point), place);
}

const Object* Survey::district_near(vec2 place) const { return nearest_sample(place).district; }

}  // namespace handfast::render
