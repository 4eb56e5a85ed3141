#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "client/render/murals/murals.hpp"
#include "client/render/renderer.hpp"
#include "client/render/scenery.hpp"
#include "client/render/shadow_map.hpp"
#include "client/render/uniforms.hpp"

namespace handfast::render {

// The passes of a picture, in their order. Its panes go between begin() and end().
class Painter {
 public:
  // The world must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<Painter>> create(const World& world, Quality quality);
  Painter(const World& world, Quality quality);

  void begin(glm::ivec2 size);
  void paint(const Setting& setting, const MovingParts& parts, float clock);
  // The line before the second pane. It widens as `parting` goes from 0 to 1.
  void divide(const Pane& second, float parting) const;
  // Into the framebuffer that was bound at the beginning.
  void end();

 private:
  struct Programs {
    Program shadow, street, dissolving_street, city, sky, backdrop, murk, water;
    Program sprite, particle, spirit, outline, figure;
  };

  // All that one pane is painted from.
  struct Shot {
    const Setting& setting;
    const MovingParts& parts;
    float clock = 0;
    bool outdoors = true;
    std::vector<Sight> near_streets;
    std::vector<Sight> far_streets;  // with every hall, and those that are only scenery
  };

  [[nodiscard]] Result<> link_programs();
  void cast_shadows(const View& view);
  void set_scene(const Shot& shot, Viewport viewport);
  void draw_backdrop(const Shot& shot, Viewport viewport);
  void draw_distance(const Shot& shot);
  void draw_foreground(const Shot& shot);
  void draw_glows(const Shot& shot);
  void draw_streets(const Setting& setting, const std::vector<Sight>& streets);
  void draw_sprites(const View& view, const Sprites& sprites);
  void draw_particles(const View& view, const Particles& particles);
  void draw_spirits(const Mesh& spirits);
  void draw_figures(const Mesh& figures);
  void stream(const Mesh& mesh);

  const World& world_;
  Quality quality_;
  Programs programs_;
  Scenery scenery_;
  Murals murals_{world_};
  Canvas canvas_;
  std::optional<Canvas> backdrop_;    // on low, all but the foreground has fewer pixels
  std::optional<ShadowMap> shadows_;  // on high
  mat4 sight_to_shadow_{1};
  UniformBlock scene_;
  GlName atlas_;
  GpuMesh screen_;
  GpuMesh sky_;
  GpuMesh murk_;
  GpuMesh stream_;
  Mesh quads_;  // kept for its memory
  glm::ivec2 size_{1};
  float backdrop_scale_ = 1;
  float keenness_ = 1;
  GLint target_ = 0;
};

}  // namespace handfast::render
