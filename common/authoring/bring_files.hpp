#pragma once

#include <span>

#include "common/authoring/workbench.hpp"
#include "common/level/world.hpp"

namespace handfast::authoring {

// Adds to `media` the files that File properties name, and gives each property its file's name
// there. One that cannot be used gets a warning and is emptied. A bare name is left as it is.
void bring_files(std::span<Street> streets, const ObjectSources& sources, Workbench& bench,
                 Media& media, Findings& findings);

}  // namespace handfast::authoring
