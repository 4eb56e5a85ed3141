#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/render/easel.hpp"
#include "client/render/murals/murals.hpp"
#include "client/render/programs.hpp"
#include "client/render/renderer.hpp"
#include "client/render/scenery.hpp"
#include "client/render/shadow_map.hpp"
#include "client/render/uniforms.hpp"

namespace handfast::render {

// The passes of a picture, in their order. Its panes go between begin() and end().
class Painter {
 public:
  // The world must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<Painter>> create(const World& world, Quality quality,
                                                               Scenic scenic);
  Painter(const World& world, Quality quality);

  void begin(glm::ivec2 size);
  void paint(const Setting& setting, const MovingParts& parts, float clock);
  // The line before the second pane. It widens as `parting` goes from 0 to 1.
  void divide(const Pane& second, float parting) const;
  // Into the framebuffer that was bound at the beginning.
  void end();

  [[nodiscard]] bool is_stocking() const { return scenery_.is_stocking(); }

 private:
  // All that one pane is painted from.
  struct Shot {
    const Setting& setting;
    const MovingParts& parts;
    float clock = 0;
    bool outdoors = true;
    std::vector<Sight> near_streets;
    std::vector<Sight> far_streets;  // with every hall, and those that are only scenery
  };

  void cast_shadows(const View& view);
  void set_scene(const Shot& shot, Viewport viewport, int guard_band = 1);
  void paint_fully(const Shot& shot);
  void paint_thriftily(const Shot& shot);
  // Returns the glows that go with it.
  [[nodiscard]] Sprites draw_distance(const Shot& shot);
  void draw_foreground(const Shot& shot);
  void draw_glows(const Shot& shot);
  void draw_overlay(const Shot& shot);
  [[nodiscard]] const Program& program_for(const Sight& street, float solidity,
                                           const View& view) const;
  void draw_streets(const Shot& shot, const std::vector<Sight>& streets);
  void draw_sprites(const View& view, const Sprites& sprites);
  void draw_particles(const View& view, const Particles& particles);
  void draw_spirits(const Mesh& spirits);
  void draw_figures(const Mesh& figures);
  void stream(const Mesh& mesh);

  const World& world_;
  bool is_thrifty_;  // the low preset
  Programs programs_;
  Scenery scenery_;
  Murals murals_{world_};
  Easel easel_{programs_.stretch};  // on low
  Canvas canvas_;                   // on high, as is the next
  std::optional<ShadowMap> shadows_;
  mat4 sight_to_shadow_{1};
  UniformBlock scene_;
  GlName atlas_;
  GpuMesh sky_;
  GpuMesh murk_;
  GpuMesh stream_;
  Mesh quads_;  // kept for its memory
  glm::ivec2 size_{1};
  std::vector<View> views_;  // of this picture's panes
  std::optional<Workshop::Deadline> stocks_until_;
  GLint target_ = 0;
};

}  // namespace handfast::render
