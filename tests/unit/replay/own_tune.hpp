#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>

#include "common/level/media.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::test {

// A little longer than `size`, and only its header is sound.
inline Bytes tune_of(std::size_t size) {
  const std::string header = vorbis_header("");
  Bytes tune(header.size() + size);
  std::ranges::copy(header, tune.begin());
  return tune;
}

inline std::shared_ptr<const World> with_tune(const World& world, const Bytes& tune) {
  return std::make_shared<const World>(
      World::assemble(world.name(), {world.streets().begin(), world.streets().end()},
                      {{media_name(tune, MediaKind::Vorbis), std::make_shared<Bytes>(tune)}})
          .value());
}

}  // namespace handfast::test
