#pragma once

#include <span>

#include "client/editor/actions.hpp"

namespace handfast::editor {

// The tools of the side that is shown.
void add_tool_actions(Actions& actions, Studio& studio);
// Returns the action that was clicked, if any.
[[nodiscard]] const Action* show_toolbar(Studio& studio, std::span<const Action> actions);

}  // namespace handfast::editor
