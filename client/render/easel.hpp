#pragma once

#include <cstdint>

#include "client/render/gpu.hpp"
#include "client/render/uniforms.hpp"

namespace handfast::render {

// From -1 to 1 across a pane.
Mesh grid_of(std::uint32_t columns, std::uint32_t rows);

// The three surfaces that the low preset paints on, and the ways from one to the next: a wash of
// very few pixels for what is smooth, a reduced picture for the scene, and the picture itself.
class Easel {
 public:
  // How many times wider and taller than its pane the scene's viewport is. llvmpipe sends a whole
  // batch of triangles down a slower path if one of them crosses the viewport's edge.
  static constexpr int kGuardBand = 3;

  enum class Cover : std::uint8_t { Opaque, Sheer };

  // `stretch` must outlive it.
  explicit Easel(const Program& stretch) : stretch_{stretch} {}

  // A picture that goes into `target`.
  void begin(glm::ivec2 size, GLuint target);
  // Returns the pane's part of the reduced picture.
  Viewport begin_pane(const Pane& pane);

  // These three choose what is drawn into next. A grid runs from edge to edge, and needs no band.
  void wash_with_grid();
  void wash_with_scene();
  void paint_scene();

  // Over what the scene has so far. It goes on to paint_scene().
  void spread_wash(Cover cover);
  // From here on the picture itself is drawn into, which has no depths.
  void enlarge_scene();

  // Between these, the part of the picture that `figures` cover has depths.
  void begin_figures(const Mesh& figures, const View& view);
  void end_figures();

 private:
  void stretch(const Canvas& from, Viewport part, Viewport onto);

  const Program& stretch_;
  GpuMesh quad_;
  Canvas wash_{0};
  Canvas reduced_{0};
  Canvas figures_{0};
  GLuint target_ = 0;
  glm::ivec2 size_{};
  Viewport pane_;
  Viewport reduced_pane_;
  Viewport figures_box_;
  int depth_slice_ = 0;
};

}  // namespace handfast::render
