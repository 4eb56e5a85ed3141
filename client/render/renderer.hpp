#pragma once

#include <memory>
#include <optional>

#include "client/render/frame.hpp"
#include "common/base/result.hpp"
#include "common/level/world.hpp"

namespace handfast::render {

// Low keeps the composition and the palette, but has fewer pixels, triangles and lights.
enum class Quality : std::uint8_t { Low, High };

// Whether scenery is built before it is needed: for up to half a second before the first frame, and
// the rest behind those that follow. That is too long for a world that is being edited.
enum class Scenic : std::uint8_t { BuiltAhead, BuiltAsNeeded };

// Low if the current OpenGL context draws in software.
Quality suggested_quality();

// From the top left of the picture.
struct Pixel {
  float x = 0;
  float y = 0;
};

// A part of the picture.
struct PixelBox {
  Pixel corner;  // its top left
  float width = 0;
  float height = 0;
};

// Draws one world. The OpenGL 3.3 context that it was made in must be current for all of its life.
class Renderer {
 public:
  [[nodiscard]] static Result<Renderer> create(std::shared_ptr<const World> world, Quality quality,
                                               Scenic scenic = Scenic::BuiltAhead);

  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  // Fills the bound framebuffer, which needs no depth and must not be multisampled. Leaves it
  // bound, with a full viewport, and with depth testing, culling and blending off.
  void draw(const Frame& frame, int width, int height);

  // Moves the camera and the runners on as draw() would, for a frame that nobody is to see.
  void advance(const Frame& frame, int width, int height);

  // Whether draw() is still uploading scenery that is being built ahead.
  [[nodiscard]] bool is_stocking() const;

  // The rest are about the last picture. Each runner has a pane, which is all of the picture unless
  // it is split.
  [[nodiscard]] bool is_split() const;
  [[nodiscard]] PixelBox pane_of(Seat seat) const;
  // Where a place is as `seat`'s pane shows it, which may be beyond the pane's edges. Nothing if it
  // is behind the camera.
  [[nodiscard]] std::optional<Pixel> project(Place place, Nudge nudge = {}, Seat seat = 0) const;
  // The reverse, in the coordinates of the street that `seat`'s runner is on.
  [[nodiscard]] std::optional<Place> place_at(Pixel pixel, Seat seat) const;

 private:
  struct Impl;

  explicit Renderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace handfast::render
