#pragma once

#include <filesystem>
#include <string_view>

#include "common/base/result.hpp"
#include "common/level/world.hpp"

// An exported world: its pack as one file. That is the line "handfast-world 1", a line with the
// manifest's size, the manifest, and then its blobs in the order in which it lists them.

namespace handfast::authoring {

constexpr std::string_view kWorldFileEnding = ".world";

// By its ending, in any letter case.
bool is_world_file(const std::filesystem::path& path);
// Whether load_world() takes it: a folder, a map or an exported world.
bool may_be_world(const std::filesystem::path& path);

// Atomic. The same world gives the same bytes.
[[nodiscard]] Result<> save_world_file(const World& world, const std::filesystem::path& file);
// It is trusted no more than a pack from a stranger's server.
[[nodiscard]] Result<World> load_world_file(const std::filesystem::path& file);

}  // namespace handfast::authoring
