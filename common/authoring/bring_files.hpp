#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "common/authoring/workbench.hpp"
#include "common/level/world.hpp"

namespace handfast::authoring {

// By the names that the world has for them.
using TunePaths = std::map<std::string, std::filesystem::path>;

// Adds to `media` the files that File properties name, and gives each property its file's name
// there. One that cannot be used gets a warning and is emptied. A bare name is left as it is.
void bring_files(std::span<Street> streets, const ObjectSources& sources, Workbench& bench,
                 Media& media, TunePaths& tunes, Findings& findings);

}  // namespace handfast::authoring
