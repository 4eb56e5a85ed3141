#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "common/authoring/edit/project.hpp"

// The editor's commands as text. docs/edit-scripts.md describes the language.

namespace handfast::edit {

constexpr int kScriptVersion = 1;
constexpr std::size_t kMaxScriptBytes = std::size_t{32} << 20U;

// Runs it as one step, of which a fault leaves nothing. The error begins with `name` and the line.
[[nodiscard]] Result<> run_script(Project& project, std::string_view text, std::string_view name);

// Opens a world, or begins one if there is none and the script's first command is `world`.
[[nodiscard]] Result<Project> open_for_script(const std::filesystem::path& dir_or_map,
                                              std::string_view text);

}  // namespace handfast::edit
