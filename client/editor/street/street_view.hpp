#pragma once

#include "client/editor/street/brushes.hpp"
#include "client/editor/street/overlay_painter.hpp"
#include "client/editor/street/selector.hpp"
#include "client/editor/street/tile_painter.hpp"
#include "client/editor/street/wiring.hpp"

namespace handfast::editor {

// The open street from the side, with whichever tool is in hand.
class StreetView {
 public:
  void show(Studio& studio);
  // The strip below it: the whole street in small, and the time slider.
  void show_strip(Studio& studio);

  [[nodiscard]] bool has_news() const { return overlays_.has_news(); }
  [[nodiscard]] bool is_busy() const { return overlays_.is_busy(); }

 private:
  void draw_map(Studio& studio, const edit::MapFile& map);
  void show_time(Studio& studio) const;

  TilePainter tiles_;
  OverlayPainter overlays_;
  Brushes brushes_;
  Selector selector_;
  Wiring wiring_;
};

}  // namespace handfast::editor
