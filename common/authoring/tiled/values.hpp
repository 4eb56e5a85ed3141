#pragma once

#include <filesystem>
#include <vector>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/map.hpp"

namespace handfast::tiled {

// The custom properties of an element of `file`, which `map_file` is or uses. Throws a Fault.
std::vector<Value> read_properties(const Element& owner, const std::filesystem::path& file,
                                   const std::filesystem::path& map_file);

// The inherited values that `own` does not replace, and then `own`.
std::vector<Value> overlaid(std::vector<Value> inherited, std::vector<Value> own);

// Roughly the memory that a copy takes.
std::size_t bytes_in(const std::vector<Value>& values);

}  // namespace handfast::tiled
