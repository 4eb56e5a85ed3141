#include "client/render/easel.hpp"

#include <algorithm>
#include <utility>

namespace handfast::render {
namespace {

constexpr float kReducedRows = 270;
constexpr float kLeastReduction = kReducedRows / 720;
constexpr glm::ivec2 kWashSize{128, 72};
constexpr int kDepthSlices = 32;

void use(Viewport viewport) {
  glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
}

Viewport with_guard_band(Viewport viewport) {
  static_assert(Easel::kGuardBand % 2 == 1, "its middle must stay on the pane's");
  return {viewport.corner - viewport.size * (Easel::kGuardBand / 2),
          viewport.size * Easel::kGuardBand};
}

// From what is bound for reading to what is bound for drawing.
void copy(Viewport box) {
  const glm::ivec2 far = box.corner + box.size;
  glBlitFramebuffer(box.corner.x, box.corner.y, far.x, far.y, box.corner.x, box.corner.y, far.x,
                    far.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// The pixels of a pane that figures can cover, outlines included.
Viewport box_round(const Mesh& figures, const View& view, Viewport pane) {
  constexpr float kOutline = 0.1F;    // tiles, and over the least in assets/shaders/outline.vert
  constexpr float kLeastOutline = 3;  // pixels
  vec2 least{View::kFar};
  vec2 most{-View::kFar};
  for (const Vertex& vertex : figures.vertices) {
    const vec3 sight = view.eye.local(vertex.position);
    if (-sight.z < View::kNear) return pane;
    const float scale = -1 / sight.z;
    least = min(least, (vec2{sight} - kOutline) * scale);
    most = max(most, (vec2{sight} + kOutline) * scale);
  }
  const vec2 size{pane.size};
  const auto in_pixels = [&](vec2 ray, float margin) {
    const vec2 share = ((ray - vec2{view.aside, view.shift}) / view.spread + 1.0F) / 2.0F;
    return glm::ivec2{clamp(share * size + margin, vec2{0}, size)};
  };
  const glm::ivec2 corner = in_pixels(least, -kLeastOutline);
  return {pane.corner + corner, max(in_pixels(most, kLeastOutline + 1) - corner, 0)};
}

}  // namespace

Mesh grid_of(std::uint32_t columns, std::uint32_t rows) {
  Mesh grid;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const auto here = static_cast<std::uint32_t>(grid.vertices.size());
      grid.vertices.push_back({vec3{vec2{column, row} / vec2{columns, rows} * 2.0F - 1.0F, 0}});
      if (row == rows || column == columns) continue;
      const std::uint32_t above = here + columns + 1;
      grid.indices.insert(grid.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  return grid;
}

void Easel::begin(glm::ivec2 size, GLuint target) {
  if (std::exchange(size_, size) != size) depth_slice_ = 0;
  target_ = target;
  const float share = std::clamp(kReducedRows / static_cast<float>(size.y), kLeastReduction, 1.0F);
  reduced_.begin(ceil(vec2{size} * share));
  glClear(GL_DEPTH_BUFFER_BIT);
  // Each picture's figures take a nearer slice of the range than the last one's, which spares most
  // of the clearing.
  if (depth_slice_ == 0) {
    figures_.begin(size);
    glClear(GL_DEPTH_BUFFER_BIT);
    depth_slice_ = kDepthSlices;
  }
  --depth_slice_;
}

Viewport Easel::begin_pane(const Pane& pane) {
  pane_ = viewport_of(pane, size_);
  reduced_pane_ = viewport_of(pane, reduced_.size());
  return reduced_pane_;
}

void Easel::wash_with_grid() {
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  wash_.begin(kWashSize);
  wash_.bind_without_depth();
}

void Easel::wash_with_scene() { use(with_guard_band({{}, wash_.size()})); }

void Easel::paint_scene() {
  reduced_.begin(reduced_.size());
  use(with_guard_band(reduced_pane_));
  glScissor(reduced_pane_.corner.x, reduced_pane_.corner.y, reduced_pane_.size.x,
            reduced_pane_.size.y);
  if (reduced_pane_.size != reduced_.size()) glEnable(GL_SCISSOR_TEST);
}

void Easel::spread_wash(Cover cover) {
  if (cover == Cover::Sheer) {
    glEnable(GL_BLEND);
  } else {
    glDisable(GL_BLEND);
  }
  reduced_.bind_without_depth();
  stretch(wash_, {{}, kWashSize}, reduced_pane_);
  glDisable(GL_BLEND);
  paint_scene();
}

void Easel::enlarge_scene() {
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_DEPTH_TEST);
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  stretch(reduced_, reduced_pane_, pane_);
  glFlush();  // llvmpipe stretches three times slower in a tile that also has a triangle to draw
}

void Easel::stretch(const Canvas& from, Viewport part, Viewport onto) {
  // Texels at the edge would blend with another pane's, and clamping them takes a slower path.
  const float inset = part.size == onto.size ? 0 : 0.75F;
  const vec2 least = (vec2{part.corner} + inset) / vec2{from.size()};
  const vec2 most = (vec2{part.corner + part.size} - inset) / vec2{from.size()};
  Mesh quad = grid_of(1, 1);
  for (Vertex& corner : quad.vertices) {
    corner.pattern = mix(least, most, (vec2{corner.position} + 1.0F) / 2.0F);
  }
  use(onto);
  from.bind_texture();
  stretch_.use();
  quad_.upload(quad, GL_STREAM_DRAW);
  quad_.draw();
  glBindTexture(GL_TEXTURE_2D, 0);
}

void Easel::begin_figures(const Mesh& figures, const View& view) {
  figures_box_ = box_round(figures, view, pane_);
  figures_.begin(size_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target_);
  copy(figures_box_);
  use(pane_);
  glDepthRange(depth_slice_ / double{kDepthSlices}, (depth_slice_ + 1) / double{kDepthSlices});
}

void Easel::end_figures() {
  glDepthRange(0, 1);
  figures_.begin(size_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target_);
  copy(figures_box_);
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
}

}  // namespace handfast::render
