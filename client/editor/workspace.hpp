#pragma once

#include <span>

#include "client/editor/actions.hpp"
#include "client/editor/panels/kit.hpp"
#include "client/editor/panels/outline.hpp"
#include "client/editor/panels/palettes.hpp"
#include "client/editor/panels/preview_pane.hpp"
#include "client/editor/panels/problems.hpp"
#include "client/editor/plan/plan_view.hpp"
#include "client/editor/safekeeping.hpp"
#include "client/editor/street/street_view.hpp"

namespace handfast::editor {

// An open world with all its panels, and how they are laid out.
class Workspace {
 public:
  Workspace(Desk& desk, edit::Project project, render::Quality quality);

  // In the part of the window between two heights. Returns the action that was clicked, if any.
  [[nodiscard]] const Action* show(float top, float bottom, Palettes& palettes,
                                   std::span<const Action> actions);
  // Whether another frame would differ, though nothing is pressed.
  [[nodiscard]] bool is_stirring() const;
  // Whether the overlays and the preview show the latest edit.
  [[nodiscard]] bool is_settled() const {
    return studio_.is_compiled() && !is_stirring() && !street_.is_busy();
  }

  [[nodiscard]] Studio& studio() { return studio_; }
  [[nodiscard]] Safekeeping& safekeeping() { return safekeeping_; }
  [[nodiscard]] Problems& problems() { return problems_; }

 private:
  void show_left(ImVec2 corner, ImVec2 size);
  void show_right(ImVec2 corner, ImVec2 size);
  void show_middle(ImVec2 corner, ImVec2 size);
  void show_preview(ImVec2 corner, ImVec2 size);

  Studio studio_;
  Safekeeping safekeeping_{studio_};
  Outline outline_;
  Kit kit_;
  PlanView plan_;
  StreetView street_;
  Problems problems_;
  PreviewPane preview_;
};

}  // namespace handfast::editor
