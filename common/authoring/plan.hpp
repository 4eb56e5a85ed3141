#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/authoring/findings.hpp"
#include "common/level/street.hpp"

namespace handfast::authoring {

// A street as the plan has it.
struct PlannedStreet {
  std::string name;
  std::filesystem::path map_file;
  PathSpec path;
  Fixed base_height;
  std::string next_name;  // empty, or another planned street that no other leads to
  Source source;
};

// That which its `map` names, or else NAME.tmx, unless it is there only in another of Tiled's
// forms.
std::filesystem::path map_file_of(const std::filesystem::path& plan, const tiled::Object& line);

// Whether it is called `plan`, or has an object of the class `street`.
bool is_plan(const tiled::Map& map);

std::vector<PlannedStreet> read_plan(const tiled::Map& plan, Findings& findings);

// A line is never drawn exactly as long as its map. So that no seam shows, each street's path is
// made to start where the street before it really ends, and with the same heading.
// `sources` says where each street was drawn.
void fit_paths(std::span<Street> streets, std::span<const Source> sources, Findings& findings);

// The path, begun anew through these points, of which there must be at least one.
Path started_along(const Path& drawn, std::span<const PathPoint> lead_in);

// For each street, the index of the one that it leads to.
std::vector<std::optional<std::size_t>> next_indices(std::span<const Street> streets);

}  // namespace handfast::authoring
