#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "client/render/space.hpp"

namespace handfast::render {

// A point on a street's lowest floor.
struct Milestone {
  Station station;
  float relief = 0;     // how far the highest floor nearby lies above it
  bool roofed = false;  // a hall stands behind it
};

// Where a world's streets run, as the scenery needs to know it. Places are on the ground plan.
class Survey {
 public:
  static constexpr float kSpacing = 3;

  // The world must outlive it.
  explicit Survey(const World& world);

  // Street by street, kSpacing apart.
  [[nodiscard]] std::span<const Milestone> milestones() const { return milestones_; }

  // Enough of this survey to tell the headroom within `radius` of `centre`, and what is under a
  // street there.
  [[nodiscard]] Survey around(vec2 centre, float radius) const;

  // The height that a thing must stay below, so as never to come between the camera and a street.
  [[nodiscard]] float headroom(vec2 centre, float radius) const;

  [[nodiscard]] bool is_under_street(vec2 centre, float radius) const;

  // The height of the streets round about, changing smoothly from place to place.
  [[nodiscard]] float street_level(vec2 place) const;
  [[nodiscard]] float distance_to_street(vec2 place) const;
  // That of the nearest street. Null if it has none.
  [[nodiscard]] const Object* district_near(vec2 place) const;

 private:
  // A few of the milestones, for what needs no precision.
  struct Sample {
    vec3 point{};
    const Object* district = nullptr;
  };

  Survey() = default;
  void add_sweep(const World& world, StreetId street, const Way& alley);
  [[nodiscard]] const Sample& nearest_sample(vec2 place) const;

  std::vector<Milestone> milestones_;
  std::vector<Sample> samples_;
  std::map<std::pair<int, int>, std::vector<std::size_t>> cells_;  // the milestones in each
};

}  // namespace handfast::render
