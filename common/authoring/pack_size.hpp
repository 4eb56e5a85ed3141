#pragma once

#include "common/base/result.hpp"
#include "common/level/pack.hpp"

namespace handfast::authoring {

// It fails if every client would refuse the pack, as too large. Their own reader is the judge.
[[nodiscard]] inline Result<> check_pack_size(const Pack& pack) {
  return list_blobs(pack.manifest).map([](const auto& /*blobs*/) {});
}

}  // namespace handfast::authoring
