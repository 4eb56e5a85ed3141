#pragma once

#include <span>
#include <string_view>

#include "client/editor/gui/widgets.hpp"
#include "common/authoring/point_of.hpp"
#include "common/math/path.hpp"
#include "common/math/vec2.hpp"

namespace handfast::editor {

// In tiles, on the plan or on a street.
using Point = PlanPoint;

inline Vec2 vec_of(Point point) { return {Fixed::nearest(point.x), Fixed::nearest(point.y)}; }
// To the nearest multiple of `step`, unless that is 0.
[[nodiscard]] Point snapped(Point point, double step);

struct Region {
  Point min;
  Point max;

  [[nodiscard]] static Region around(Point a, Point b);
  [[nodiscard]] static Region around(std::span<const Point> points);
  [[nodiscard]] static Region of(Box box) { return {point_of(box.min), point_of(box.max)}; }

  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Point centre() const { return (min + max) * 0.5; }
  [[nodiscard]] Region grown(double by) const { return {min - Point{by, by}, max + Point{by, by}}; }
  [[nodiscard]] Region joined(Region other) const;
  [[nodiscard]] bool touches(Region other) const;
  [[nodiscard]] bool holds(Point point) const { return touches({point, point}); }
};

// A part of a window that shows a plane of tiles, and pans and zooms over it.
class Viewport {
 public:
  // Scales are points to a tile.
  Viewport(double least_scale, double most_scale)
      : least_scale_{least_scale}, most_scale_{most_scale} {}

  // Takes all the room that is left in the window. The calls below are for after it.
  void begin(const char* name);

  void look_at(Point middle) { centre_ = middle; }
  void set_scale(double scale);
  void fit(Region region, double most_scale);
  // While something is dragged past an edge, the view follows.
  void follow_drag();

  [[nodiscard]] Point centre() const { return centre_; }
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] ImVec2 corner() const { return corner_; }
  [[nodiscard]] ImVec2 size() const { return size_; }
  [[nodiscard]] Region visible() const { return {to_tiles(corner_), to_tiles(corner_ + size_)}; }
  [[nodiscard]] ImVec2 to_screen(Point point) const;
  [[nodiscard]] Point to_tiles(ImVec2 spot) const;
  // The least round number of tiles that is this far apart on screen.
  [[nodiscard]] double round_step(float points) const;

  [[nodiscard]] Point pointer() const { return to_tiles(ImGui::GetMousePos()); }
  [[nodiscard]] Point pressed_at() const { return pressed_at_; }
  [[nodiscard]] bool is_hovered() const { return is_hovered_; }
  [[nodiscard]] bool is_pointing_at(ImVec2 spot, float within) const;
  // A press that nothing else has claimed on this frame.
  [[nodiscard]] bool is_pressed(ImGuiMouseButton which = ImGuiMouseButton_Left) const;
  // As is_pressed(), but nothing after it sees the press.
  bool claim_press(ImGuiMouseButton which = ImGuiMouseButton_Left);

  [[nodiscard]] ImDrawList& draw() const { return *draw_; }
  void line(Point from, Point to, ImU32 colour, float width = 1) const;
  void dashes(Point from, Point to, ImU32 colour, float width = 1) const;
  void trace(std::span<const Point> points, ImU32 colour, float width = 1,
             bool is_closed = false) const;
  void fill(Region region, ImU32 colour) const;
  void fill_convex(std::span<const Point> points, ImU32 colour) const;
  void outline(Region region, ImU32 colour, float width = 1) const;
  void arrowhead(ImVec2 tip, Point heading, ImU32 colour, float length = 8) const;
  // Small text on a dark plate, with the middle of its bottom edge at `foot`.
  void tag(ImVec2 foot, std::string_view words, ImU32 colour = ink::kText) const;
  // One letter, with its middle there.
  void symbol(ImVec2 middle, const char* letter, float height, ImU32 colour) const;
  void grid(Region within, double step, ImU32 colour) const;

 private:
  void navigate(bool is_held);

  double least_scale_;
  double most_scale_;
  double scale_ = 1;
  Point centre_;
  Point pressed_at_;
  ImVec2 corner_;
  ImVec2 size_{1, 1};
  ImDrawList* draw_ = nullptr;
  bool is_hovered_ = false;
  bool is_panning_ = false;
  bool is_claimed_ = false;
};

void draw_symbol(ImDrawList& draw, ImVec2 middle, const char* letter, float height, ImU32 colour);

}  // namespace handfast::editor
