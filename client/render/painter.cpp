#include "client/render/painter.hpp"

#include <chrono>
#include <span>
#include <utility>

#include "client/render/dark/opening.hpp"
#include "client/render/footing.hpp"
#include "client/render/glows.hpp"
#include "client/render/sky.hpp"

namespace handfast::render {
namespace {

constexpr GLuint kSolidityAttribute = 5;
constexpr GLuint kStiltsAttribute = 9;
constexpr float kForegroundRange = 22;      // beyond the street that the camera follows
constexpr float kLongestShadowRange = 170;  // of houses; hills cast theirs from any distance
constexpr std::chrono::milliseconds kStockingTime{500};  // from when the painter is begun

// On low.
constexpr Colour kIndoorFog = rgb(0x16225C);  // as in assets/shaders/common.glsl
constexpr float kFoggedHall = 19;  // beyond the street followed: from there a hall is all fog
constexpr float kFarStreet = 25;   // beyond the one followed: neither stones nor lamplight show

int samples_on_offer() {
  GLint most = 0;
  glGetIntegerv(GL_MAX_SAMPLES, &most);
  return std::min(4, most);
}

GlName upload_atlas() {
  GlName texture = make_texture(GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);  // beyond that, pages run together
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Atlas::kWidth, Atlas::kHeight, 0, GL_RED, GL_UNSIGNED_BYTE,
               draw_atlas().cover.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

void fill(Viewport box, Colour colour) {
  glScissor(box.corner.x, box.corner.y, box.size.x, box.size.y);
  glClearColor(colour.red, colour.green, colour.blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

Result<std::unique_ptr<Painter>> Painter::create(const World& world, Quality quality,
                                                 Scenic scenic) {
  const Workshop::Deadline deadline = std::chrono::steady_clock::now() + kStockingTime;
  auto painter = std::make_unique<Painter>(world, quality);
  if (auto linked = painter->programs_.link(quality == Quality::Low); !linked) {
    return fail(linked.error());
  }
  if (auto loaded = painter->murals_.load(); !loaded) return fail(loaded.error());
  if (scenic == Scenic::BuiltAhead) painter->stocks_until_ = deadline;
  return painter;
}

Painter::Painter(const World& world, Quality quality)
    : world_{world},
      is_thrifty_{quality == Quality::Low},
      scenery_{world, is_thrifty_},
      canvas_{samples_on_offer()},
      atlas_{upload_atlas()} {
  if (!is_thrifty_) shadows_.emplace();
  sky_.upload(is_thrifty_ ? grid_of(10, 16) : grid_of(1, 1), GL_STATIC_DRAW);
  murk_.upload(is_thrifty_ ? grid_of(32, 18) : grid_of(128, 72), GL_STATIC_DRAW);
}

void Painter::begin(glm::ivec2 size) {
  size_ = size;
  scenery_.set_keenness(6 * std::min(static_cast<float>(size.y) / 720, 1.0F));
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target_);
  glActiveTexture(GL_TEXTURE0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);

  if (is_thrifty_) return easel_.begin(size, static_cast<GLuint>(target_));
  canvas_.begin(size);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void Painter::paint(const Setting& setting, const MovingParts& parts, float clock) {
  const View& view = setting.pane.view;
  if (const auto deadline = std::exchange(stocks_until_, std::nullopt)) {
    murals_.stock(view.eye.origin);
    scenery_.stock(view, *deadline);
  }
  views_.push_back(view);
  Shot shot{setting, parts, clock, !parts.gloom.hides_city(view)};
  for (const Sight& sight : scenery_.streets_in(view)) {
    const bool solid = setting.neighbourhood.solidity_of(street_of(sight.parcel)) > 0;
    const float range = sight.patch->bounds.distance_to(view.eye.origin) - view.distance;
    if (solid && sight.parcel.kind == Parcel::Kind::Stretch && range < kForegroundRange) {
      shot.near_streets.push_back(sight);
    } else if (solid || shot.outdoors) {
      shot.far_streets.push_back(sight);
    }
  }

  if (is_thrifty_) {
    paint_thriftily(shot);
  } else {
    paint_fully(shot);
  }
}

void Painter::paint_fully(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  const Viewport viewport = viewport_of(shot.setting.pane, size_);
  sight_to_shadow_ = shadows_->follow(view, key_light_of(view));
  set_scene(shot, viewport);
  if (shot.outdoors) cast_shadows(view);
  canvas_.begin(size_);
  glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
  // A street that dissolves gives up its pixels a sample at a time.
  glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  glEnable(GL_SAMPLE_ALPHA_TO_ONE);
  draw_foreground(shot);
  const Sprites glows = draw_distance(shot);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  glDisable(GL_SAMPLE_ALPHA_TO_ONE);

  glDepthMask(GL_FALSE);
  programs_.sky.use();
  sky_.draw();
  glEnable(GL_BLEND);
  draw_sprites(view, glows);
  if (!shot.parts.gloom.boxes.empty()) {
    programs_.murk.use();
    murk_.draw();
  }
  draw_glows(shot);
  draw_overlay(shot);
  // They take the nearest depths of all: nothing may hide a runner, not even a corner before them.
  glDepthRange(0, 0.25);
  draw_figures(shot.parts.figures);
  glDepthRange(0, 1);
}

// llvmpipe takes twice as long over a pixel that has a depth, and nearly as long over one that it
// rejects. So what covers the pane is laid on without depths, from back to front.
void Painter::paint_thriftily(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  const Viewport reduced = easel_.begin_pane(shot.setting.pane);
  const bool is_murky = !shot.parts.gloom.boxes.empty();
  set_scene(shot, reduced, Easel::kGuardBand);
  if (shot.outdoors) {
    Sprites soft;
    add_haze(soft, view, shot.setting.pane.moon, shot.clock);
    easel_.wash_with_grid();
    programs_.sky.use();
    sky_.draw();
    easel_.wash_with_scene();
    glEnable(GL_BLEND);
    draw_sprites(view, soft);
    easel_.spread_wash(Easel::Cover::Opaque);
  } else {
    easel_.paint_scene();
    fill(reduced, kIndoorFog);
  }
  if (!is_murky) draw_foreground(shot);
  const Sprites glows = draw_distance(shot);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  draw_sprites(view, glows);
  if (is_murky) {
    easel_.wash_with_grid();
    programs_.murk.use();
    murk_.draw();
    easel_.spread_wash(Easel::Cover::Sheer);
    glDepthMask(GL_TRUE);
    draw_foreground(shot);
  }
  draw_glows(shot);

  easel_.enlarge_scene();
  set_scene(shot, viewport_of(shot.setting.pane, size_));
  draw_overlay(shot);
  easel_.begin_figures(shot.parts.figures, view);
  draw_figures(shot.parts.figures);
  easel_.end_figures();
}

void Painter::set_scene(const Shot& shot, Viewport viewport, int guard_band) {
  SceneUniforms uniforms =
      uniforms_for(world_, shot.setting, shot.parts, viewport, shot.clock,
                   is_thrifty_ ? SceneUniforms::kThriftyLights : SceneUniforms::kLights);
  const float shrinking = 1 / static_cast<float>(guard_band);
  for (int column = 0; column < 4; ++column) {
    uniforms.sight_to_clip[column] *= vec4{shrinking, shrinking, 1, 1};
  }
  uniforms.sight_to_shadow = sight_to_shadow_;
  scene_.bind(std::as_bytes(std::span{&uniforms, 1}));
}

void Painter::draw_foreground(const Shot& shot) {
  // To discard at all makes each pixel dearer.
  const View& view = shot.setting.pane.view;
  const Mesh& props = shot.parts.props.mesh;
  const bool dissolves = least_depth(props.bounds(), view) < 0.5F * view.distance;
  (dissolves ? programs_.dissolving_street : programs_.street).use();
  glVertexAttrib1f(kSolidityAttribute, 1);
  stream(props);
  draw_streets(shot, shot.near_streets);
}

Sprites Painter::draw_distance(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  draw_streets(shot, shot.far_streets);
  Sprites glows;
  if (shot.outdoors) {
    const View opening = is_thrifty_ ? opening_in(shot.parts.gloom, view) : view;
    const std::vector<Sight> city = scenery_.city_in(opening);
    programs_.city.use();
    if (shadows_) shadows_->bind_texture();
    for (const Sight& sight : city) {
      glVertexAttrib1f(kStiltsAttribute, stilts_for(sight.patch->bounds, view));
      sight.patch->draw(opening);
    }
    if (!is_thrifty_) add_haze(glows, view, shot.setting.pane.moon, shot.clock);
    add_heavens(glows, view, shot.setting.pane.moon, shot.clock);
    add_city_glows(glows, city, view);
  }
  add_street_glows(glows, shot.far_streets, world_, shot.setting);
  return glows;
}

void Painter::draw_glows(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  murals_.draw(view, shot.parts.skins,
               [&](StreetId id) { return shot.setting.neighbourhood.solidity_of(id); });
  programs_.water.use();
  stream(shot.parts.gloom.water);
  Sprites glows = shot.parts.props.sprites;
  add_street_glows(glows, shot.near_streets, world_, shot.setting);
  draw_sprites(view, glows);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  draw_spirits(shot.parts.spirits);
}

void Painter::draw_overlay(const Shot& shot) {
  glEnable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
  draw_particles(shot.setting.pane.view, shot.parts.particles);
  draw_sprites(shot.setting.pane.view, shot.parts.overlay);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
}

void Painter::cast_shadows(const View& view) {
  // What stands just out of sight on the light's side still throws its shadow into the picture.
  View wider = view;
  wider.spread.x += 0.06F;
  wider.aside -= 0.06F;
  const std::vector<Sight> casters = scenery_.city_in(wider);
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

const Program& Painter::program_for(const Sight& street, float solidity, const View& view) const {
  const float nearest = least_depth(street.patch->bounds, view);
  if (is_thrifty_ && nearest > view.distance + kFarStreet) return programs_.far_street;
  if (solidity < 1 || nearest < 0.5F * view.distance) return programs_.dissolving_street;
  return is_thrifty_ && street.parcel.kind == Parcel::Kind::Hall ? programs_.hall
                                                                 : programs_.street;
}

void Painter::draw_streets(const Shot& shot, const std::vector<Sight>& streets) {
  const Setting& setting = shot.setting;
  const View& view = setting.pane.view;
  // Where two streets overlap, as at a gate, the runners' own wins.
  glEnable(GL_POLYGON_OFFSET_FILL);
  for (const Sight& sight : streets) {
    const StreetId street = street_of(sight.parcel);
    const float solidity = setting.neighbourhood.solidity_of(street);
    program_for(sight, solidity, view).use();
    glVertexAttrib1f(kSolidityAttribute, solidity);
    glPolygonOffset(0, street == setting.spot.street ? 0 : 256);
    if (is_thrifty_ && !shot.outdoors && sight.parcel.kind == Parcel::Kind::Hall) {
      sight.patch->draw_before(view.distance + kFoggedHall, view);
    } else {
      sight.patch->draw(view);
    }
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

void Painter::draw_figures(const Mesh& figures) {
  stream_.upload(figures, GL_STREAM_DRAW);
  programs_.outline.use();
  glCullFace(GL_FRONT);
  stream_.draw();
  glCullFace(GL_BACK);
  programs_.figure.use();
  stream_.draw();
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
  if (!is_thrifty_) canvas_.copy_to(static_cast<GLuint>(target_));
  scenery_.look_ahead(std::exchange(views_, {}));
  scenery_.end_frame();
  glBindVertexArray(0);
  glBindTexture(GL_TEXTURE_2D, 0);
  glUseProgram(0);
}

}  // namespace handfast::render
