#pragma once

#include <filesystem>
#include <span>

#include "common/authoring/edit/project.hpp"

// Keeps unsaved work in a file of its own, so that it outlasts a crash.

namespace handfast::edit {

// In the user's data folder, and different for each world.
[[nodiscard]] Result<std::filesystem::path> recovery_file(const Project& project);

// Atomic. With no unsaved work, it removes the file. It may run on any thread.
[[nodiscard]] Result<> keep_for_recovery(std::span<const Project::Unsaved> work,
                                         const std::filesystem::path& file);

// Puts the work back as one step, and says whether there was any. A damaged file is left alone.
// If a map no longer opens, the others are still put back, and the error says where its text is.
[[nodiscard]] Result<bool> recover(Project& project, const std::filesystem::path& file);

}  // namespace handfast::edit
