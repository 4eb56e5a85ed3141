#pragma once

#include <vector>

#include "common/authoring/edit/project.hpp"
#include "common/authoring/edit/words.hpp"

namespace handfast::edit {

// The nodes of a line that a script gives as a start and then straights and bends. It runs straight
// on to at least that length. It may refuse.
std::vector<Point> read_course(Words& words, const Project& project, double least_length);

}  // namespace handfast::edit
