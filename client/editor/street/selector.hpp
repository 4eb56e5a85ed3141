#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/editor/gui/node_tool.hpp"
#include "client/editor/studio.hpp"

namespace handfast::editor {

// The street's select tool: picking, moving and resizing objects, tiles and the map itself.
class Selector {
 public:
  // `hovered` may be null.
  void run(Studio& studio, const edit::ItemPtr& hovered);

 private:
  enum class Drag : std::uint8_t { None, Marquee, Move, Resize, MapEdge };

  void offer_box_handles(Studio& studio, const edit::Item& item);
  void offer_map_edges(Studio& studio);
  void press(Studio& studio, const edit::ItemPtr& hovered);
  void drag_marquee(Studio& studio) const;
  void drag_selection(Studio& studio);
  void drag_box_handle(Studio& studio);
  void drag_map_edge(Studio& studio) const;

  Drag drag_ = Drag::None;
  NodeTool nodes_;
  Point side_;     // the handle that is held: -1, 0 or 1 each way
  Region before_;  // what is dragged, as it was
  edit::CellBox marquee_before_;
  std::vector<edit::ObjectRef> kept_;  // what a marquee adds to
  std::optional<Point> applied_;
};

// The selected objects and tiles, as one step. Tiles move by whole cells.
[[nodiscard]] Result<> move_selection(Studio& studio, Point by);
[[nodiscard]] Result<> delete_selection(Studio& studio);

}  // namespace handfast::editor
