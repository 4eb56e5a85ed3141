#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// Something that a menu and a key can both ask for. The list of them is made anew for each frame.
struct Action {
  std::string_view menu;  // empty if it is only a key
  std::string label;
  Shortcut shortcut;
  std::function<void()> run;
  bool is_enabled = true;
  bool is_ticked = false;
  bool starts_group = false;
  bool repeats = false;
};

using Actions = std::vector<Action>;

void add_edit_actions(Actions& actions, Studio& studio);
void add_view_actions(Actions& actions, Studio& studio);

// These two return what was asked for, if anything. It is run once the frame's panels are done,
// since it may close the world that they show.
[[nodiscard]] const Action* pressed_action(std::span<const Action> actions);
[[nodiscard]] const Action* show_menu_items(std::span<const Action> actions, std::string_view menu);

}  // namespace handfast::editor
