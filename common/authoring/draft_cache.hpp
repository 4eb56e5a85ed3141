#pragma once

#include <filesystem>

#include "common/authoring/workbench.hpp"
#include "common/base/result.hpp"

// Keeps a world's drafts between runs of a program, as one file in `folder`.

namespace handfast::authoring {

// Those that have a fault are left out.
[[nodiscard]] Result<> save_drafts(const Drafts& drafts, const std::filesystem::path& folder,
                                   const std::filesystem::path& world);

// None if the file is missing, damaged, or from another build of the program.
Drafts load_drafts(const std::filesystem::path& folder, const std::filesystem::path& world);

}  // namespace handfast::authoring
