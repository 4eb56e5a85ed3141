#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/editor/gui/node_tool.hpp"
#include "client/editor/plan/roads.hpp"
#include "common/authoring/edit/streets.hpp"

namespace handfast::editor {

// The world from above, with whichever tool is in hand.
class PlanView {
 public:
  void show(Studio& studio);

 private:
  void fit(Viewport& view) const;
  void select(Studio& studio, const Road* road, const edit::ItemPtr& item);
  void press(Studio& studio, const Road* road, const edit::ItemPtr& item);
  void drag(Studio& studio);
  void draw_street(Studio& studio);
  void finish_street(Studio& studio);
  void stitch(Studio& studio, const Road* road);

  Roads roads_;
  NodeTool nodes_;
  std::optional<Point> moved_by_;  // while the selection is held
  std::vector<Point> new_nodes_;
  std::string continued_;  // the street at whose end those begin
  std::string stitched_;   // the one that was clicked first
  edit::End stitched_end_{};
};

}  // namespace handfast::editor
