#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "common/level/pack.hpp"

namespace handfast {

// Reads a pack, and a large one on another thread, so that the window and the connection go on
// meanwhile. Destroying it waits for that thread.
class Unpacking {
 public:
  // One that is no larger takes about a frame. It is read by the first poll(), so that a game on a
  // fake clock does not depend on a thread's pace.
  static constexpr std::size_t kLargestReadAtOnce = std::size_t{1} << 20U;

  explicit Unpacking(Pack pack, std::function<Result<World>(const Pack&)> read = read_pack);

  [[nodiscard]] const Pack& pack() const { return *pack_; }
  // Nothing until it has been read. After that, it must not be asked again.
  [[nodiscard]] std::optional<Result<World>> poll();

 private:
  std::shared_ptr<const Pack> pack_;
  std::future<Result<World>> world_;
};

}  // namespace handfast
