#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "client/render/gpu.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// Keeps the patches that never change on the graphics card, and forgets those long out of sight.
class PatchCache {
 public:
  struct Entry {
    GpuMesh mesh;
    Sprites sprites;
    Bounds bounds;
    std::uint64_t used_at = 0;
  };

  // The entry lasts at least until the next end_frame().
  const Entry& get(const Parcel& parcel, Detail detail, const std::function<Patch()>& build);
  void end_frame();

 private:
  std::map<std::tuple<Parcel::Kind, int, int, Detail>, Entry> entries_;
  std::uint64_t frame_ = 0;
};

}  // namespace handfast::render
