#include "client/predict/unpacking.hpp"

#include <chrono>
#include <utility>

namespace handfast {

Unpacking::Unpacking(Pack pack, std::function<Result<World>(const Pack&)> read)
    : pack_{std::make_shared<const Pack>(std::move(pack))} {
  std::size_t bytes = 0;
  for (const auto& [hash, blob] : pack_->blobs) bytes += blob.size();
  world_ = std::async(bytes > kLargestReadAtOnce ? std::launch::async : std::launch::deferred,
                      [kept = pack_, reader = std::move(read)] { return reader(*kept); });
}

std::optional<Result<World>> Unpacking::poll() {
  // A caller that does not sleep between polls would otherwise let its clock run away.
  constexpr std::chrono::milliseconds kPatience{4};
  if (world_.wait_for(kPatience) == std::future_status::timeout) return std::nullopt;
  return world_.get();
}

}  // namespace handfast
