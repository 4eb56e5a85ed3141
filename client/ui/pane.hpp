#pragma once

#include <optional>

#include "client/predict/session.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/canvas.hpp"

namespace handfast::ui {

// One view of the world on the canvas: all of it, or a runner's half of a split screen.
class Pane {
 public:
  Pane(Canvas& canvas, const Session& session, const render::Renderer& renderer, Seat viewer);

  [[nodiscard]] const Rect& area() const { return area_; }
  // Both may lie outside the area. Nothing for what is behind the camera.
  [[nodiscard]] std::optional<Point> find(Place place, render::Nudge nudge = {}) const;
  // The point `height` tiles above a runner's feet.
  [[nodiscard]] std::optional<Point> find(Seat seat, float height) const;
  [[nodiscard]] bool shows(std::optional<Point> point) const {
    return point && area_.contains(*point);
  }

  // An arrow at the edge, towards a point that it does not show. Returns the middle of its badge.
  // A later `rank` stands further in, so that two which point the same way both show.
  Point draw_arrow(std::optional<Point> towards, Colour colour, int rank = 0) const;

 private:
  Canvas& canvas_;
  const Session& session_;
  const render::Renderer& renderer_;
  Seat viewer_;
  Rect area_;
};

}  // namespace handfast::ui
