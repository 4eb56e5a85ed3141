#pragma once

#include "client/render/patch.hpp"
#include "client/render/street/masonry.hpp"

namespace handfast::render {

// All of a world's streets that never moves, in stretches short enough to cull.
class Roadway {
 public:
  // The distance at which a street has faded away.
  static constexpr float kReach = 280;

  // The world must outlive it.
  explicit Roadway(const World& world);

  [[nodiscard]] std::vector<Parcel> parcels_near(vec3 eye) const;
  [[nodiscard]] Patch build(const Parcel& parcel) const;

  // Where the street lamps' flames are.
  [[nodiscard]] std::span<const vec3> lamps() const { return lamps_; }

 private:
  const World& world_;
  std::vector<Parcel> parcels_;
  std::vector<std::vector<Arch>> arches_;  // by street
  std::vector<vec3> lamps_;
};

}  // namespace handfast::render
