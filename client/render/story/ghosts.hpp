#pragma once

#include "client/render/mesh.hpp"
#include "client/render/runners/cast.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// The runners of an earlier run, who move as the living do and are seen through.
class GhostCast {
 public:
  void update(const World& world, const Frame& frame, float clock);
  void model(Mesh& spirits, const View& view) const;

 private:
  Cast cast_;
  float opacity_ = 0;
};

}  // namespace handfast::render
