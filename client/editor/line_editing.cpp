#include "client/editor/line_editing.hpp"

#include "common/authoring/edit/nodes.hpp"

namespace handfast::editor {

void edit_line(Studio& studio, NodeTool& tool, const edit::ObjectRef& line) {
  edit::Project& project = studio.project;
  const edit::ItemPtr item = project.item(line);
  if (!item || !item->figure.has_points()) return;
  const std::vector<Point>& nodes = item->figure.points;
  const bool is_span = item->kind && spec_of(*item->kind).geometry == Geometry::Span;
  const std::optional<NodeWish> wish = tool.run(
      studio.view(), {nodes, item->figure.shape == edit::Shape::Polygon, is_span}, studio.snap());
  if (!wish) return;

  const auto carry_out = [&] {
    switch (wish->kind) {
      case NodeWish::Kind::InsertAfter: return edit::insert_node(project, line, wish->node + 1);
      case NodeWish::Kind::Remove: return edit::remove_node(project, line, wish->node);
      case NodeWish::Kind::AddAtStart: return edit::insert_node(project, line, 0);
      case NodeWish::Kind::AddAtEnd: return edit::insert_node(project, line, nodes.size());
      case NodeWish::Kind::Move: break;
    }
    studio.drag("Move node");
    return edit::move_node(project, line, wish->node, wish->to);
  };
  studio.desk.attempt(carry_out());
}

}  // namespace handfast::editor
