#pragma once

#include <optional>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// The tools that put tiles and objects on the street, or take tiles away.
class Brushes {
 public:
  void run(Studio& studio);
  // For a swatch that is being dragged over the street: shows it, and puts it down on release.
  static void receive(Studio& studio, const edit::Clip& clip);

 private:
  void paint(Studio& studio, const edit::TileRef* tile);
  void place(Studio& studio, const edit::Clip& clip);

  std::optional<ImGuiMouseButton> held_;  // through a stroke
  edit::Cell last_cell_;
};

}  // namespace handfast::editor
