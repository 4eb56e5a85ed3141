#include "tests/lab/soak/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace handfast {
namespace {

std::int64_t median_of(std::span<const std::int64_t> samples) {
  std::vector<std::int64_t> sorted{samples.begin(), samples.end()};
  std::ranges::sort(sorted);
  return sorted[sorted.size() / 2];
}

}  // namespace

std::int64_t live_heap() {
  const auto heap = ::mallinfo2();
  return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

HeapTrend trend_of(std::span<const std::int64_t> samples) {
  const std::size_t quarter = samples.size() / 4;
  return {median_of(samples.subspan(quarter, quarter)), median_of(samples.last(quarter))};
}

}  // namespace handfast
