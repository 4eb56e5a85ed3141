#pragma once

#include "client/editor/studio.hpp"

namespace handfast::editor {

// The selected objects, or else the open street.
void show_inspector(Studio& studio);

}  // namespace handfast::editor
