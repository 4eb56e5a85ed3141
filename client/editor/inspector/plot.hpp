#pragma once

#include <optional>
#include <string>

#include "client/editor/gui/viewport.hpp"
#include "common/level/object.hpp"
#include "common/math/polygon.hpp"

namespace handfast::editor {

// A dark box of the inspector's width, with a range of values drawn in it and handles to drag.
class Plot {
 public:
  // `top_left` and `bottom_right` are the values at those corners. With `aspect`, the drawing is
  // that much wider than high, and stands in the middle.
  Plot(std::string name, float height, Point top_left, Point bottom_right, float aspect = 0);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot();

  [[nodiscard]] ImDrawList& draw() const { return *ImGui::GetWindowDrawList(); }
  [[nodiscard]] ImVec2 to_screen(Point value) const;
  // The value under the pointer, kept within the range.
  [[nodiscard]] Point pointer() const;

  // An unseen button between two values. It is the last item afterwards.
  bool patch(const std::string& part, ImVec2 from, ImVec2 to) const;
  // Where it is being dragged to, if it is. It is the last item afterwards. Of two things that
  // overlap, the one made first takes the pointer.
  [[nodiscard]] std::optional<Point> handle(const std::string& part, Point value,
                                            ImU32 colour = ink::kAccent) const;
  // `align` runs from 0 to 1 across the text and down it.
  void caption(Point value, const std::string& words, ImVec2 align, ImU32 colour = ink::kDim) const;
  void rule(Point from, Point to, ImU32 colour = ink::kRaised, float width = 1) const;

 private:
  std::string name_;
  Point top_left_;
  Point bottom_right_;
  ImVec2 corner_;
  ImVec2 size_;
  ImVec2 after_;  // where the next item goes
};

// Fills it, and strokes its solid edges. Its corners are shares of the rectangle.
void draw_shape(ImDrawList& draw, const Polygon& shape, ImVec2 from, ImVec2 to, ImU32 fill,
                ImU32 edge);

// To the nearest multiple of `step`.
[[nodiscard]] Fixed stepped(double value, double step);
// Keeps it within the property's range. Returns whether that changed it.
bool set_number(Object& settings, Property key, Fixed value);
[[nodiscard]] const PropertySpec* find_property(ObjectClass kind, Property key);

}  // namespace handfast::editor
