#pragma once

#include <memory>

#include "common/level/world.hpp"

namespace handfast {

// Moves the long tunes that a world holds in memory to temporary files, which last as long as the
// result does. For a world that came in one piece with them, and has no files of its own.
[[nodiscard]] std::shared_ptr<const World> share_with_tunes_on_disk(World world);

}  // namespace handfast
