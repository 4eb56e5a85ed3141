#pragma once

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
// shaded, and last until end_frame(). `keenness` is as City::detail_for() takes it.
class Scenery {
 public:
  // The world must outlive it.
  explicit Scenery(const World& world) : roadway_{world}, city_{world} {}

  [[nodiscard]] std::vector<Sight> streets_in(const View& view, float keenness);
  [[nodiscard]] std::vector<Sight> city_in(const View& view, float keenness);

  // Gets ready what a step or a turn from here would show, so that no frame has to wait for it.
  void look_ahead(vec3 eye, float keenness);
  void end_frame() { patches_.end_frame(); }

 private:
  [[nodiscard]] std::vector<Sight> sights_of(const std::vector<Parcel>& parcels, const View& view,
                                             float keenness);
  [[nodiscard]] PatchCache::Build builder(const Parcel& parcel, Detail detail) const;

  Roadway roadway_;
  City city_;
  PatchCache patches_;  // last, since its thread reads the others
};

}  // namespace handfast::render
