#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/render/city/city.hpp"
#include "client/render/patch_cache.hpp"
#include "client/render/street/roadway.hpp"

namespace handfast::render {

// A patch that is on the graphics card.
struct Sight {
  Parcel parcel;
  const PatchCache::Entry* patch = nullptr;
};

// All of a world that never moves. Sights come nearest first, so that hidden pixels are never
// shaded, and last until end_frame().
class Scenery {
 public:
  // The world must outlive it. `is_thrifty` is for a software renderer, where triangles are dear.
  Scenery(const World& world, bool is_thrifty);

  // As City::detail_for() takes it. Thrifty scenery does not heed it.
  void set_keenness(float keenness) { keenness_ = keenness; }

  // What is missing is built on the spot.
  [[nodiscard]] std::vector<Sight> streets_in(const View& view);
  [[nodiscard]] std::vector<Sight> city_in(const View& view);

  // Builds and uploads what can be seen from any street, from the nearest outwards, until there is
  // no more or the cache is nearly full. What the deadline leaves, look_ahead() goes on with.
  void stock(const View& view, Workshop::Deadline deadline);
  [[nodiscard]] bool is_stocking() const { return !viewpoints_.empty(); }
  // Orders what a short run or a turn from here would show, so that no frame has to wait for it.
  // It uploads only a little of what has been built.
  void look_ahead(const std::vector<View>& views);
  void end_frame() { patches_.end_frame(); }

 private:
  [[nodiscard]] std::vector<Sight> sights_of(const std::vector<Parcel>& parcels, const View& view);
  // Orders for the next viewpoint, or goes on from it if it lacks nothing.
  void stock_further();
  // All that is missing for an eye within `margin` of this one, nearest first.
  // Returns whether anything is.
  bool order_around(vec3 eye, float distance, float margin);
  [[nodiscard]] Detail detail_of(const Parcel& parcel, float range, float distance) const;
  [[nodiscard]] BuiltPatch build(const Parcel& parcel, Detail detail) const;

  bool is_thrifty_;
  float keenness_ = 1;
  Roadway roadway_;
  City city_;
  PatchCache patches_;
  std::vector<vec3> viewpoints_;    // that are still to be stocked for, the next one last
  float stocked_distance_ = 0;      // of the camera from its street
  std::vector<vec3> ordered_from_;  // the eyes, at the last look ahead that ordered
  std::uint64_t frames_since_order_ = 0;
  Workshop workshop_;  // last, since its threads read the others
};

}  // namespace handfast::render
