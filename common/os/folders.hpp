#pragma once

#include <filesystem>

#include "common/base/result.hpp"

namespace handfast::os {

// The user's own folders for Handfast, such as ~/.local/share/handfast, by the XDG rules. They
// may not exist yet. They fail only for a user who has no home.
[[nodiscard]] Result<std::filesystem::path> data_folder();
[[nodiscard]] Result<std::filesystem::path> cache_folder();
[[nodiscard]] Result<std::filesystem::path> config_folder();

// The shipped assets, which hold worlds/. They are $HANDFAST_ASSETS if that is set, or else
// share/handfast beside the executable's bin folder, in a build tree as in an installed one.
[[nodiscard]] Result<std::filesystem::path> assets_folder();
// Where the build has put a pack of each of those worlds.
[[nodiscard]] Result<std::filesystem::path> packs_folder();

// By its permissions and its disk's. A full disk does not count.
[[nodiscard]] bool may_write_in(const std::filesystem::path& folder);

}  // namespace handfast::os
