#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <tuple>

#include "client/render/gpu.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// Keeps the patches that never change on the graphics card, and forgets those long out of use.
class PatchCache {
 public:
  struct Entry {
    GpuMesh mesh;
    Sprites sprites;
    Bounds bounds;
    std::size_t bytes = 0;
    std::uint64_t used_at = 0;
  };
  using Build = std::function<Patch()>;

  // Builds it now if it must. The entry lasts at least until the next end_frame().
  const Entry& get(const Parcel& parcel, Detail detail, const Build& build);

  // Whether it is here already, in which case it is kept a while longer.
  bool keep(const Parcel& parcel, Detail detail);
  [[nodiscard]] bool is_preparing() const { return prepared_.valid(); }
  // Builds it on another thread, one at a time. What `build` reads must outlive the cache.
  void prepare(const Parcel& parcel, Detail detail, Build build);

  void end_frame();

 private:
  using Key = std::tuple<Parcel::Kind, int, int, Detail>;

  static Key key_of(const Parcel& parcel, Detail detail) {
    return {parcel.kind, parcel.index.x, parcel.index.y, detail};
  }
  void store(const Key& key, Patch patch);

  std::map<Key, Entry> entries_;
  std::size_t bytes_ = 0;
  std::uint64_t frame_ = 0;
  Key preparing_;
  std::future<Patch> prepared_;
};

}  // namespace handfast::render
