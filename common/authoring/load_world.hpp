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

}  // namespace handfast
