#include "client/ui/pane.hpp"

#include <algorithm>
#include <cmath>

#include "common/sim/queries.hpp"

namespace handfast::ui {
namespace {

constexpr float kLongestGlide = 4;  // tiles a tick; anything more is a respawn

Rect area_of(const Canvas& canvas, const render::PixelBox& box) {
  const Point corner = canvas.from_pixels(box.corner.x, box.corner.y);
  const Point size = canvas.from_pixels(box.width, box.height);
  return {corner.x, corner.y, size.x, size.y};
}

}  // namespace

Pane::Pane(Canvas& canvas, const Session& session, const render::Renderer& renderer, Seat viewer)
    : canvas_{canvas},
      session_{session},
      renderer_{renderer},
      viewer_{viewer},
      area_{area_of(canvas, renderer.pane_of(viewer))} {}

std::optional<Point> Pane::find(Place place, render::Nudge nudge) const {
  const auto pixel = renderer_.project(place, nudge, viewer_);
  if (!pixel) return std::nullopt;
  return canvas_.from_pixels(pixel->x, pixel->y);
}

std::optional<Point> Pane::find(Seat seat, float height) const {
  const Body& body = session_.current().runners[seat].body;
  const Body& before = session_.previous().runners[seat].body;
  const Smoothing smoothing = session_.smoothing(runner_entity(seat));
  render::Nudge nudge{smoothing.x, smoothing.y - height};
  if (const auto back = offset_between(*session_.world(), body, before)) {
    const render::Nudge glide{back->x.to_float(), back->y.to_float()};
    if (std::hypot(glide.x, glide.y) < kLongestGlide) {
      nudge.x += glide.x * (1 - session_.between());
      nudge.y += glide.y * (1 - session_.between());
    }
  }
  return find(body.place(), nudge);
}

Point Pane::draw_arrow(std::optional<Point> towards, Colour colour, int rank) const {
  // Clear of the plates above and the keys below.
  constexpr Point kMargin{46, 112};
  constexpr float kRankPitch = 58;
  const Point middle = area_.middle();
  // What is behind the camera is shown as below the picture.
  const Point away = towards ? Point{towards->x - middle.x, towards->y - middle.y} : Point{0, 1};
  const float length = std::hypot(away.x, away.y);
  const Point heading{away.x / length, away.y / length};
  const float reach =
      1 / std::max(std::abs(heading.x) / std::max(1.F, area_.width / 2 - kMargin.x),
                   std::abs(heading.y) / std::max(1.F, area_.height / 2 - kMargin.y)) -
      kRankPitch * static_cast<float>(rank);
  const auto along = [&](float distance) {
    return Point{middle.x + heading.x * distance, middle.y + heading.y * distance};
  };
  canvas_.arrow(along(reach + 25), heading, 30, kInk);
  canvas_.arrow(along(reach + 25), heading, 22, colour);
  canvas_.disc(along(reach), 17, {kInk.faded(0.9F), colour, 2});
  return along(reach);
}

}  // namespace handfast::ui
