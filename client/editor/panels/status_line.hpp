#pragma once

#include "client/editor/workspace.hpp"

namespace handfast::editor {

constexpr float kStatusHeight = 27;

// The latest notice, or else what the pointer would do; and where the pointer is.
// `workspace` may be null.
void show_status_line(Desk& desk, Workspace* workspace);
[[nodiscard]] bool is_fresh(const Notice& notice);

// The mouse and the keys that no menu shows.
[[nodiscard]] Dialog help_dialog();

}  // namespace handfast::editor
