#include "client/render/city/survey.hpp"

#include "client/render/camera.hpp"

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

}  // namespace

Survey::Survey(const World& world) {
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Street& street = world.streets()[id];
    const std::vector<Floors> floors = floors_of(street);
    for (std::size_t i = 0; i < floors.size(); ++i) {
      const float x = std::min(static_cast<float>(i) * kSpacing, street.size.x.to_float());
      const Station station = station_at(world, static_cast<StreetId>(id), {x, floors[i].lowest});
      milestones_.push_back({station, floors[i].highest - floors[i].lowest});
      if (i % kSparseStep == 0 || i + 1 == floors.size()) sparse_.push_back(station.origin);
    }
  }
}

Survey Survey::around(vec2 centre, float radius) const {
  Survey part;
  for (const Milestone& milestone : milestones_) {
    if (distance(ground_plan(milestone.station.origin), centre) < radius + kWedgeReach) {
      part.milestones_.push_back(milestone);
    }
  }
  return part;
}

float Survey::headroom(vec2 centre, float radius) const {
  float headroom = kInfinity;
  for (const Milestone& milestone : milestones_) {
    const vec3 local = milestone.station.local({centre.x, 0, centre.y});
    const float depth = std::max(local.z, 0.0F);
    if (local.z < -kClearBehind - radius || local.z > Camera::kFurthest + radius) continue;
    if (std::abs(local.x) > kClearAlong + radius + kWedgeSlope * depth) continue;
    headroom = std::min(headroom, milestone.station.origin.y - kClearBelow);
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
  for (const vec3 point : sparse_) {
    const vec2 gap = ground_plan(point) - place;
    const double spread = 400.0 + dot(gap, gap);
    const double weight = 1 / (spread * spread);
    sum += point.y * weight;
    weights += weight;
  }
  return static_cast<float>(sum / weights);
}

float Survey::distance_to_street(vec2 place) const {
  float nearest = kInfinity;
  for (const vec3 point : sparse_) nearest = std::min(nearest, distance(ground_plan(point), place));
  return nearest;
}

}  // namespace handfast::render
