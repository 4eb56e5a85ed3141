#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/authoring/format.hpp"
#include "common/authoring/sketch/sketch.hpp"

// What handfast-world does. Each prints its result, and returns the exit status.

namespace handfast::authoring::commands {

constexpr const char* kProgram = "handfast-world";

struct RenderOptions {
  std::optional<std::string> street;
  std::optional<std::filesystem::path> out;
  sketch::Framing framing;
};

int print(const std::string& text);
int check(const std::filesystem::path& world);
int inspect(const std::filesystem::path& map);
int format(const std::vector<std::string>& paths, FormatMode mode);
int pack(const std::filesystem::path& world, const std::optional<std::filesystem::path>& out,
         bool afresh);
int render(const std::filesystem::path& world, const RenderOptions& options);
// With no script, it reads standard input.
int edit(const std::filesystem::path& world, const std::optional<std::filesystem::path>& script);
int create(const std::filesystem::path& folder);
int export_world(const std::filesystem::path& world,
                 const std::optional<std::filesystem::path>& out);
int generate(const std::filesystem::path& source_tree);

}  // namespace handfast::authoring::commands
