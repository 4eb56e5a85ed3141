#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "client/editor/gui/viewport.hpp"

namespace handfast::editor {

// What the designer asked of a line's nodes.
struct NodeWish {
  enum class Kind : std::uint8_t { Move, InsertAfter, Remove, AddAtStart, AddAtEnd };

  Kind kind{};
  std::size_t node = 0;
  Point to;  // for a move
};

// The handles of a street on the plan, and of a path on a street: each node can be dragged, and has
// a + and a -, and each open end has a + beyond it.
class NodeTool {
 public:
  struct Line {
    std::span<const Point> nodes;
    bool is_closed = false;
    bool has_fixed_count = false;
  };

  // Draws them too. `step` is what a dragged node snaps to.
  [[nodiscard]] std::optional<NodeWish> run(Viewport& view, const Line& line, double step);

 private:
  void run_handle(Viewport& view, std::size_t index, Point node);

  std::optional<std::size_t> dragged_;
  std::size_t touched_ = 0;  // the last that the pointer was on
  Point grip_;               // from the pointer to the node
  bool has_moved_ = false;
};

// A round button in a viewport. It returns whether it was pressed.
bool badge(Viewport& view, std::string_view name, ImVec2 middle, const char* sign, ImU32 colour,
           std::string_view help);

}  // namespace handfast::editor
