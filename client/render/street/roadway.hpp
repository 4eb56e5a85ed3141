#pragma once

#include "client/render/overlaps.hpp"
#include "client/render/patch.hpp"
#include "client/render/street/masonry.hpp"

namespace handfast::render {

inline StreetId street_of(const Parcel& stretch) { return static_cast<StreetId>(stretch.index.x); }

// All of a world's streets that never moves, in stretches short enough to cull.
class Roadway {
 public:
  // The distance at which a street has faded away.
  static constexpr float kReach = 280;

  // The world must outlive it.
  explicit Roadway(const World& world);

  // All that has not faded away when seen from within `margin` of `eye`.
  [[nodiscard]] std::vector<Parcel> parcels_near(vec3 eye, float margin = 0) const;
  [[nodiscard]] static Detail detail_for(float range) {
    return range < 85 ? Detail::Fine : Detail::Coarse;
  }
  // For a software renderer, by how far it is beyond the street that the camera follows.
  [[nodiscard]] static Detail thrifty_detail_for(float beyond) {
    return beyond < 18 ? Detail::Fine : beyond < 45 ? Detail::Coarse : Detail::Sketch;
  }
  [[nodiscard]] Patch build(const Parcel& parcel, Detail detail = Detail::Fine) const;

 private:
  [[nodiscard]] std::vector<StreetId> streets_below(const Parcel& parcel) const;

  const World& world_;
  std::vector<DrawnPart> drawn_;  // by street
  std::vector<Parcel> parcels_;
  std::vector<std::vector<Arch>> arches_;  // by street
};

}  // namespace handfast::render
