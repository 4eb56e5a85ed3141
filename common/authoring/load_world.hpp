#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/level/world.hpp"

namespace handfast {

// Compiles a folder that has a plan, the plan itself, or a lone map, or opens an exported world.
// The error is the first fault.
[[nodiscard]] Result<World> load_world(const std::filesystem::path& dir_or_map,
                                       std::vector<std::string>* warnings = nullptr);
// The same, but its tunes stay in their files, to be streamed. See common/level/tunes.hpp.
[[nodiscard]] Result<World> load_world_to_play(const std::filesystem::path& dir_or_map);

}  // namespace handfast
