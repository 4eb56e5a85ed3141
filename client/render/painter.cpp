#include "client/render/painter.hpp"

#include <span>
#include <string>
#include <utility>

#include "client/render/shaders_generated.h"
#include "client/render/sky.hpp"

namespace handfast::render {
namespace {

constexpr GLuint kSolidityAttribute = 5;
constexpr float kForegroundRange = 22;      // beyond the street that the camera follows
constexpr float kLongestShadowRange = 170;  // of houses; hills cast theirs from any distance

int samples_for(Quality quality) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_SAMPLES, &most);
  return quality == Quality::High ? std::min(4, most) : 0;
}

// From -1 to 1 across a pane.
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

GlName upload_atlas() {
  GlName texture = make_texture(GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);  // beyond that, pages run together
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Atlas::kWidth, Atlas::kHeight, 0, GL_RED, GL_UNSIGNED_BYTE,
               draw_atlas().cover.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

void add_glows(Sprites& sprites, const std::vector<Sight>& sights, vec3 eye) {
  for (const Sight& sight : sights) {
    const float reach = sight.parcel.reach;
    for (Sprite glow : sight.patch->sprites) {
      glow.opacity *= ease(0.9F * reach, reach / 2, distance(glow.centre, eye));
      if (glow.opacity > 0.02F) sprites.push_back(glow);
    }
  }
}

// A lamp's glow goes when its street dissolves, by the rule of assets/shaders/street.vert.
void add_street_glows(Sprites& sprites, const std::vector<Sight>& sights, const World& world,
                      const Setting& setting) {
  const View& view = setting.pane.view;
  const Station runner = station_at(world, setting.spot);
  for (const Sight& sight : sights) {
    const std::size_t first = sprites.size();
    add_glows(sprites, {sight}, view.eye.origin);
    const float solidity = setting.neighbourhood.solidity_of(street_of(sight.parcel));
    for (Sprite& glow : std::span{sprites}.subspan(first)) {
      const float depth = view.depth_of(glow.centre);
      glow.opacity *= ease(0.4F, 0.5F, depth / view.distance);
      if (runner.local(glow.centre).z > kStreetBack && depth < view.distance + 15) {
        glow.opacity *= solidity;
      }
    }
  }
}

bool comes_near_lens(const Bounds& bounds, const View& view) {
  const vec3 nearest = mix(bounds.min, bounds.max, step(vec3{0}, view.eye.outward()));
  return view.depth_of(nearest) < 0.5F * view.distance;
}

void fill(Viewport box, Colour colour) {
  glScissor(box.corner.x, box.corner.y, box.size.x, box.size.y);
  glClearColor(colour.red, colour.green, colour.blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

Result<std::unique_ptr<Painter>> Painter::create(const World& world, Quality quality) {
  auto painter = std::make_unique<Painter>(world, quality);
  if (auto linked = painter->link_programs(); !linked) return fail(linked.error());
  if (auto loaded = painter->murals_.load(); !loaded) return fail(loaded.error());
  return painter;
}

Painter::Painter(const World& world, Quality quality)
    : world_{world},
      quality_{quality},
      scenery_{world},
      canvas_{samples_for(quality)},
      atlas_{upload_atlas()} {
  const bool high = quality == Quality::High;
  if (high) {
    shadows_.emplace();
  } else {
    backdrop_.emplace(0);
  }
  screen_.upload(grid_of(1, 1), GL_STATIC_DRAW);
  sky_.upload(high ? grid_of(1, 1) : grid_of(10, 16), GL_STATIC_DRAW);
  murk_.upload(high ? grid_of(128, 72) : grid_of(32, 18), GL_STATIC_DRAW);
}

Result<> Painter::link_programs() {
  struct Source {
    Program* program;
    const char* vertex;
    const char* fragment;
    const char* defines = "";
  };
  using namespace shaders;
  for (const Source& source : std::initializer_list<Source>{
           {&programs_.shadow, shadow_vert, shadow_frag},
           {&programs_.street, street_vert, street_frag},
           {&programs_.dissolving_street, street_vert, street_frag, "#define DISSOLVES\n"},
           {&programs_.city, city_vert, city_frag},
           {&programs_.sky, sky_vert, sky_frag},
           {&programs_.backdrop, backdrop_vert, backdrop_frag},
           {&programs_.murk, murk_vert, murk_frag},
           {&programs_.water, water_vert, water_frag},
           {&programs_.sprite, sprite_vert, sprite_frag},
           {&programs_.particle, particle_vert, particle_frag},
           {&programs_.spirit, spirit_vert, spirit_frag},
           {&programs_.outline, outline_vert, outline_frag},
           {&programs_.figure, figure_vert, figure_frag}}) {
    const std::string defines =
        std::string{quality_ == Quality::Low ? "#define PER_VERTEX\n" : ""} + source.defines;
    Result<Program> linked = Program::link(defines.c_str(), source.vertex, source.fragment);
    if (!linked) return fail(linked.error());
    *source.program = std::move(*linked);
  }
  return {};
}

void Painter::begin(glm::ivec2 size) {
  size_ = size;
  const auto rows = static_cast<float>(size.y);
  backdrop_scale_ = backdrop_ ? std::clamp(360 / rows, 0.5F, 1.0F) : 1;
  keenness_ = (backdrop_ ? 1.0F : 6.0F) * std::min(rows * backdrop_scale_ / 720, 1.0F);
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target_);
  canvas_.begin(size);
  glActiveTexture(GL_TEXTURE0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
}

void Painter::paint(const Setting& setting, const MovingParts& parts, float clock) {
  const View& view = setting.pane.view;
  Shot shot{setting, parts, clock, !parts.gloom.hides_city(view)};
  for (const Sight& sight : scenery_.streets_in(view, keenness_)) {
    const bool solid = setting.neighbourhood.solidity_of(street_of(sight.parcel)) > 0;
    const float range = sight.patch->bounds.distance_to(view.eye.origin) - view.distance;
    if (solid && sight.parcel.kind == Parcel::Kind::Stretch && range < kForegroundRange) {
      shot.near_streets.push_back(sight);
    } else if (solid || shot.outdoors) {
      shot.far_streets.push_back(sight);
    }
  }

  if (shadows_) sight_to_shadow_ = shadows_->follow(view, key_light_of(view));
  const Viewport viewport = viewport_of(setting.pane, size_);
  if (backdrop_) draw_backdrop(shot, viewport);
  set_scene(shot, viewport);
  if (shadows_ && shot.outdoors) cast_shadows(view);
  canvas_.begin(size_);
  glClear(GL_DEPTH_BUFFER_BIT);
  glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);

  draw_foreground(shot);
  if (!backdrop_) draw_distance(shot);
  draw_glows(shot);
  draw_spirits(parts.spirits);
  draw_figures(parts.figures);
  scenery_.look_ahead(view.eye.origin, keenness_);
}

void Painter::set_scene(const Shot& shot, Viewport viewport) {
  SceneUniforms uniforms = uniforms_for(world_, shot.setting, shot.parts, viewport, shot.clock);
  uniforms.sight_to_shadow = sight_to_shadow_;
  scene_.bind(std::as_bytes(std::span{&uniforms, 1}));
}

void Painter::draw_backdrop(const Shot& shot, Viewport viewport) {
  const glm::ivec2 size{ceil(vec2{size_} * shot.setting.pane.size * backdrop_scale_)};
  backdrop_->begin(size);
  glClear(GL_DEPTH_BUFFER_BIT);
  set_scene(shot, {{}, size});
  draw_distance(shot);

  canvas_.bind_without_depth();
  glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
  glDisable(GL_DEPTH_TEST);
  backdrop_->bind_texture();
  programs_.backdrop.use();
  screen_.draw();
  glBindTexture(GL_TEXTURE_2D, 0);
  glEnable(GL_DEPTH_TEST);
}

void Painter::draw_foreground(const Shot& shot) {
  programs_.dissolving_street.use();
  glVertexAttrib1f(kSolidityAttribute, 1);
  stream(shot.parts.props.mesh);
  draw_streets(shot.setting, shot.near_streets);
}

void Painter::draw_distance(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  draw_streets(shot.setting, shot.far_streets);
  Sprites glows;
  if (shot.outdoors) {
    const std::vector<Sight> city = scenery_.city_in(view, keenness_);
    programs_.city.use();
    if (shadows_) shadows_->bind_texture();
    for (const Sight& sight : city) sight.patch->mesh.draw();
    add_heavens(glows, view, shot.setting.pane.moon, shot.clock);
    add_glows(glows, city, view.eye.origin);
  }
  add_street_glows(glows, shot.far_streets, world_, shot.setting);
  glDepthMask(GL_FALSE);
  programs_.sky.use();
  (shot.outdoors ? sky_ : screen_).draw();

  glEnable(GL_BLEND);
  draw_sprites(view, glows);
  if (!shot.parts.gloom.boxes.empty()) {
    programs_.murk.use();
    murk_.draw();
  }
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

void Painter::draw_glows(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  murals_.draw(view, [&](StreetId id) { return shot.setting.neighbourhood.solidity_of(id); });
  programs_.water.use();
  stream(shot.parts.gloom.water);
  Sprites glows = shot.parts.props.sprites;
  add_street_glows(glows, shot.near_streets, world_, shot.setting);
  draw_sprites(view, glows);
  glDisable(GL_DEPTH_TEST);
  draw_particles(view, shot.parts.particles);
  draw_sprites(view, shot.parts.overlay);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

void Painter::cast_shadows(const View& view) {
  // What stands just out of sight on the light's side still throws its shadow into the picture.
  View wider = view;
  wider.spread.x += 0.06F;
  wider.aside -= 0.06F;
  const std::vector<Sight> casters = scenery_.city_in(wider, keenness_);
  glBindTexture(GL_TEXTURE_2D, 0);
  shadows_->begin();
  programs_.shadow.use();
  glDisable(GL_CULL_FACE);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.5F, 4);
  for (const Sight& sight : casters) {
    if (sight.patch->bounds.distance_to(view.eye.origin) < kLongestShadowRange ||
        sight.parcel.kind == Parcel::Kind::Hill) {
      sight.patch->mesh.draw();
    }
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glEnable(GL_CULL_FACE);
}

void Painter::draw_streets(const Setting& setting, const std::vector<Sight>& streets) {
  // Where two streets overlap, as at a gate, the runners' own wins.
  glEnable(GL_POLYGON_OFFSET_FILL);
  for (const Sight& sight : streets) {
    const StreetId street = street_of(sight.parcel);
    const float solidity = setting.neighbourhood.solidity_of(street);
    const bool dissolves = solidity < 1 || comes_near_lens(sight.patch->bounds, setting.pane.view);
    (dissolves ? programs_.dissolving_street : programs_.street).use();
    glVertexAttrib1f(kSolidityAttribute, solidity);
    glPolygonOffset(0, street == setting.spot.street ? 0 : 256);
    sight.patch->mesh.draw();
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void Painter::draw_sprites(const View& view, const Sprites& sprites) {
  quads_.clear();
  add_sprites(quads_, view, sprites);
  programs_.sprite.use();
  stream(quads_);
}

void Painter::draw_particles(const View& view, const Particles& particles) {
  programs_.particle.use();
  glBindTexture(GL_TEXTURE_2D, atlas_.get());
  stream(batch_particles(view, particles));
}

// Their depths go first, so that only the nearest surface shows, and not a limb through a body.
void Painter::draw_spirits(const Mesh& spirits) {
  if (spirits.indices.empty()) return;
  programs_.spirit.use();
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  stream(spirits);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glEnable(GL_BLEND);
  stream_.draw();
  glDisable(GL_BLEND);
}

// They take the nearest depths of all: nothing may hide a runner, not even a corner before them.
void Painter::draw_figures(const Mesh& figures) {
  glDepthRange(0, 0.25);
  stream_.upload(figures, GL_STREAM_DRAW);
  programs_.outline.use();
  glCullFace(GL_FRONT);
  stream_.draw();
  glCullFace(GL_BACK);
  programs_.figure.use();
  stream_.draw();
  glDepthRange(0, 1);
}

void Painter::stream(const Mesh& mesh) {
  if (mesh.indices.empty()) return;
  stream_.upload(mesh, GL_STREAM_DRAW);
  stream_.draw();
}

void Painter::divide(const Pane& second, float parting) const {
  const int axis = second.corner.x > 0 ? 0 : 1;
  const Viewport pane = viewport_of(second, size_);
  const auto line = [&](float share, Colour colour) {
    const auto half = static_cast<int>(std::ceil(share * static_cast<float>(size_.y) * parting));
    Viewport box{{}, size_};
    box.corner[axis] = (axis == 0 ? pane.corner.x : pane.size.y) - half;
    box.size[axis] = 2 * half;
    fill(box, colour);
  };
  glEnable(GL_SCISSOR_TEST);
  line(0.006F, palette::kInk);
  line(0.001F, mix(palette::kInk, palette::kLilac, parting));
  glDisable(GL_SCISSOR_TEST);
}

void Painter::end() {
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
  glViewport(0, 0, size_.x, size_.y);
  canvas_.copy_to(static_cast<GLuint>(target_));
  scenery_.end_frame();
  glBindVertexArray(0);
  glBindTexture(GL_TEXTURE_2D, 0);
  glUseProgram(0);
}

}  // namespace handfast::render
