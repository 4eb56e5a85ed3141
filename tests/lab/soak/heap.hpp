#pragma once

#include <cstdint>
#include <span>

namespace handfast {

// Bytes that this process has been given by malloc and has not freed, on any thread. A sanitizer's
// allocator is not counted.
[[nodiscard]] std::int64_t live_heap();

// The medians of the second and the last quarter of evenly spaced samples. The first quarter is
// left to buffers that are still finding their size.
struct HeapTrend {
  static constexpr std::int64_t kMostGrowth = 64 << 10;

  std::int64_t early = 0;
  std::int64_t late = 0;

  [[nodiscard]] bool is_flat() const { return late - early <= kMostGrowth; }
};

// It needs four samples or more.
[[nodiscard]] HeapTrend trend_of(std::span<const std::int64_t> samples);

}  // namespace handfast
