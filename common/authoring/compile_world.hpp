#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "common/authoring/bring_files.hpp"
#include "common/authoring/compile_street.hpp"
#include "common/authoring/findings.hpp"
#include "common/level/world.hpp"

namespace handfast::authoring {

class Workbench;

struct CompiledWorld {
  World world;
  std::vector<Source> street_sources;  // by StreetId
  ObjectSources object_sources;
  bool complete = true;  // no street was left out
  TunePaths tunes;
};

// A folder's plan, or else its only map. Anything but a folder is its own.
[[nodiscard]] Result<std::filesystem::path> main_file(const std::filesystem::path& dir_or_map,
                                                      tiled::Inputs& inputs);
// That of the plan's folder, or of the lone map.
std::string world_name(const std::filesystem::path& main, bool planned);

// With faults, the result is what is left without the faulty parts: fit to audit, but not to play.
// There is always a fault if there is no result.
std::optional<CompiledWorld> compile_world(const std::filesystem::path& dir_or_map,
                                           Findings& findings);

// The same, with the streets that `bench` has kept.
std::optional<CompiledWorld> compile_world(const std::filesystem::path& dir_or_map,
                                           Findings& findings, Workbench& bench);

}  // namespace handfast::authoring
