#pragma once

#include <chrono>
#include <compare>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <vector>

#include "client/render/clusters.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// Names a parcel at one detail.
struct PatchKey {
  Parcel::Kind kind{};
  int x = 0;
  int y = 0;
  Detail detail{};

  auto operator<=>(const PatchKey&) const = default;
};

// A patch with all worked out that can be before it goes to the graphics card.
struct BuiltPatch {
  PatchKey key;
  Patch patch;
  Bounds bounds;
  std::vector<Cluster> clusters;  // none if it is to be drawn whole
};

// Builds patches on threads of its own, in the order that they were asked for. Use it from one
// thread. What an order reads must outlive the workshop.
class Workshop {
 public:
  using Build = std::function<BuiltPatch()>;
  using Deadline = std::chrono::steady_clock::time_point;

  Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  // Does nothing if that one has been ordered and not yet collected.
  void order(const PatchKey& key, Build build);
  // Forgets the orders that no thread has begun.
  void cancel();
  // Waits until `deadline` at most, and not at all if nothing is on order.
  [[nodiscard]] std::optional<BuiltPatch> collect(Deadline deadline = {});
  [[nodiscard]] std::size_t on_order() const { return ordered_.size(); }

 private:
  struct Order {
    PatchKey key;
    Build build;
  };

  void work();

  std::set<PatchKey> ordered_;
  std::mutex mutex_;  // for the next three
  std::deque<Order> waiting_;
  std::deque<BuiltPatch> finished_;
  bool is_closing_ = false;
  std::condition_variable was_ordered_;
  std::condition_variable was_finished_;
  std::vector<std::thread> threads_;
};

}  // namespace handfast::render
