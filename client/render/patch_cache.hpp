#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "client/render/gpu.hpp"
#include "client/render/workshop.hpp"

namespace handfast::render {

// Of its nearest corner.
float least_depth(const Bounds& bounds, const View& view);

// Keeps the patches that never change on the graphics card. Once it is full, it forgets those that
// have gone unused for longest.
class PatchCache {
 public:
  struct Entry {
    GpuMesh mesh;
    std::vector<Cluster> clusters;
    Sprites sprites;
    Bounds bounds;
    std::size_t bytes = 0;
    std::uint64_t used_at = 0;

    // Leaves out the clusters that cannot show, if it has any.
    void draw(const View& view) const;
    // And those that lie wholly beyond `depth`.
    void draw_before(float depth, const View& view) const;
  };

  // One that is used in this frame or the next kKeptFrames is never forgotten.
  static constexpr std::uint64_t kKeptFrames = 600;

  // Null if it is not here. Asking counts as a use.
  const Entry* find(const PatchKey& key);
  // Uploads it, unless it is here already.
  const Entry& store(BuiltPatch built);
  // From 0, empty, to 1 when it starts to forget.
  [[nodiscard]] float fullness() const;

  void end_frame();

 private:
  std::map<PatchKey, Entry> entries_;
  std::size_t bytes_ = 0;
  std::uint64_t frame_ = 0;
};

}  // namespace handfast::render
