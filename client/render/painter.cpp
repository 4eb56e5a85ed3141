#include "client/render/painter.hpp"

#include <chrono>
#include <functional>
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
constexpr std::chrono::milliseconds kStockingTime{500};  // from when the painter is begun

// On low.
constexpr float kReducedRows = 270;
constexpr float kLeastReduction = kReducedRows / 720;
constexpr glm::ivec2 kWashSize{128, 72};
constexpr float kFarStreet =
    25;  // beyond the one followed, where neither stones nor lamplight show
constexpr int kDepthSlices = 8;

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

float least_depth(const Bounds& bounds, const View& view) {
  const vec3 nearest = mix(bounds.min, bounds.max, step(vec3{0}, view.eye.outward()));
  return view.depth_of(nearest);
}

// Of the heavens.
bool is_broad(const Sprite& sprite) { return sprite.radii.x > 0.06F * View::kFar; }

void use(Viewport viewport) {
  glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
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
  if (auto linked = painter->link_programs(); !linked) return fail(linked.error());
  if (auto loaded = painter->murals_.load(); !loaded) return fail(loaded.error());
  if (scenic == Scenic::BuiltAhead) painter->stocks_until_ = deadline;
  return painter;
}

Painter::Painter(const World& world, Quality quality)
    : world_{world},
      is_thrifty_{quality == Quality::Low},
      scenery_{world, is_thrifty_},
      canvas_{samples_for(quality)},
      atlas_{upload_atlas()} {
  if (!is_thrifty_) shadows_.emplace();
  sky_.upload(is_thrifty_ ? grid_of(10, 16) : grid_of(1, 1), GL_STATIC_DRAW);
  murk_.upload(is_thrifty_ ? grid_of(32, 18) : grid_of(128, 72), GL_STATIC_DRAW);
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
           {&programs_.hall, street_vert, street_frag, "#define NO_STONES\n"},
           {&programs_.far_street, street_vert, street_frag,
            "#define NO_STONES\n#define NO_LAMPS\n"},
           {&programs_.city, city_vert, city_frag},
           {&programs_.sky, sky_vert, sky_frag},
           {&programs_.stretch, stretch_vert, stretch_frag},
           {&programs_.murk, murk_vert, murk_frag},
           {&programs_.water, water_vert, water_frag},
           {&programs_.sprite, sprite_vert, sprite_frag},
           {&programs_.particle, particle_vert, particle_frag},
           {&programs_.spirit, spirit_vert, spirit_frag},
           {&programs_.outline, outline_vert, outline_frag},
           {&programs_.figure, figure_vert, figure_frag}}) {
    const std::string defines =
        std::string{is_thrifty_ ? "#define PER_VERTEX\n" : ""} + source.defines;
    Result<Program> linked = Program::link(defines.c_str(), source.vertex, source.fragment);
    if (!linked) return fail(linked.error());
    *source.program = std::move(*linked);
  }
  return {};
}

void Painter::begin(glm::ivec2 size) {
  if (std::exchange(size_, size) != size) depth_slice_ = 0;
  const auto rows = static_cast<float>(size.y);
  reduced_size_ = ceil(vec2{size} * std::clamp(kReducedRows / rows, kLeastReduction, 1.0F));
  scenery_.set_keenness(6 * std::min(rows / 720, 1.0F));
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target_);
  glActiveTexture(GL_TEXTURE0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);

  if (is_thrifty_) {
    reduced_.begin(reduced_size_);
    glClear(GL_DEPTH_BUFFER_BIT);
  }
  canvas_.begin(size);
  // On low only figures have depths there. Each picture's take a nearer slice of the range than the
  // last one's, which spares most of the clearing.
  if (!is_thrifty_ || depth_slice_ == 0) {
    glClear(GL_DEPTH_BUFFER_BIT);
    depth_slice_ = kDepthSlices;
  }
  --depth_slice_;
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
  use(viewport);
  draw_foreground(shot);
  const Sprites glows = draw_distance(shot);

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
  draw_figures(shot.parts.figures, {0, 0.25F});
}

// llvmpipe takes twice as long over a pixel that has a depth, and nearly as long over one that it
// rejects. So what covers the pane is laid on without depths, from back to front.
void Painter::paint_thriftily(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  const Viewport reduced = viewport_of(shot.setting.pane, reduced_size_);
  const bool is_murky = !shot.parts.gloom.boxes.empty();
  set_scene(shot, reduced);
  if (shot.outdoors) {
    // Clouds and the moon's halo are soft enough to go into the sky's few pixels.
    Sprites soft;
    add_heavens(soft, view, shot.setting.pane.moon, shot.clock);
    std::erase_if(soft, std::not_fn(is_broad));
    wash_.begin(kWashSize);
    wash_.bind_without_depth();
    programs_.sky.use();
    sky_.draw();
    glEnable(GL_BLEND);
    draw_sprites(view, soft);
    glDisable(GL_BLEND);
    stretch(wash_, {{}, kWashSize}, reduced_, reduced);
  } else {
    reduced_.begin(reduced_size_);
    use(reduced);
    glEnable(GL_SCISSOR_TEST);
    fill(reduced, shot.setting.air.depths);
    glDisable(GL_SCISSOR_TEST);
  }
  if (!is_murky) draw_foreground(shot);
  const Sprites glows = draw_distance(shot);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  draw_sprites(view, glows);
  if (is_murky) {
    wash(programs_.murk, murk_, reduced);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    draw_foreground(shot);
  }
  draw_glows(shot);

  const Viewport viewport = viewport_of(shot.setting.pane, size_);
  stretch(reduced_, reduced, canvas_, viewport);
  set_scene(shot, viewport);
  draw_overlay(shot);
  draw_figures(shot.parts.figures, vec2{depth_slice_, depth_slice_ + 1} / float{kDepthSlices});
}

// Shades a few pixels, and spreads them over the pane, with blending if that is on.
void Painter::wash(const Program& program, const GpuMesh& grid, Viewport viewport) {
  const bool blends = glIsEnabled(GL_BLEND) == GL_TRUE;
  glDisable(GL_BLEND);
  wash_.begin(kWashSize);
  wash_.bind_without_depth();
  program.use();
  grid.draw();
  if (blends) glEnable(GL_BLEND);
  stretch(wash_, {{}, kWashSize}, reduced_, viewport);
}

// Leaves `onto` bound with its depths.
void Painter::stretch(const Canvas& from, Viewport part, Canvas& onto, Viewport viewport) {
  // Texels at the edge would blend with another pane's, and clamping them takes a slower path.
  const float inset = part.size == viewport.size ? 0 : 0.75F;
  const vec2 least = (vec2{part.corner} + inset) / vec2{from.size()};
  const vec2 most = (vec2{part.corner + part.size} - inset) / vec2{from.size()};
  Mesh quad = grid_of(1, 1);
  for (Vertex& corner : quad.vertices) {
    corner.pattern = mix(least, most, (vec2{corner.position} + 1.0F) / 2.0F);
  }
  onto.bind_without_depth();
  use(viewport);
  from.bind_texture();
  programs_.stretch.use();
  stream(quad);
  glBindTexture(GL_TEXTURE_2D, 0);
  onto.begin(onto.size());
  use(viewport);
}

void Painter::set_scene(const Shot& shot, Viewport viewport) {
  SceneUniforms uniforms =
      uniforms_for(world_, shot.setting, shot.parts, viewport, shot.clock,
                   is_thrifty_ ? SceneUniforms::kThriftyLights : SceneUniforms::kLights);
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
  draw_streets(shot.setting, shot.near_streets);
}

Sprites Painter::draw_distance(const Shot& shot) {
  const View& view = shot.setting.pane.view;
  draw_streets(shot.setting, shot.far_streets);
  Sprites glows;
  if (shot.outdoors) {
    const std::vector<Sight> city = scenery_.city_in(view);
    programs_.city.use();
    if (shadows_) shadows_->bind_texture();
    for (const Sight& sight : city) sight.patch->draw(view);
    add_heavens(glows, view, shot.setting.pane.moon, shot.clock);
    if (is_thrifty_) std::erase_if(glows, is_broad);
    add_glows(glows, city, view.eye.origin);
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

void Painter::draw_streets(const Setting& setting, const std::vector<Sight>& streets) {
  const View& view = setting.pane.view;
  // Where two streets overlap, as at a gate, the runners' own wins.
  glEnable(GL_POLYGON_OFFSET_FILL);
  for (const Sight& sight : streets) {
    const StreetId street = street_of(sight.parcel);
    const float solidity = setting.neighbourhood.solidity_of(street);
    program_for(sight, solidity, view).use();
    glVertexAttrib1f(kSolidityAttribute, solidity);
    glPolygonOffset(0, street == setting.spot.street ? 0 : 256);
    sight.patch->draw(view);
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
void Painter::draw_figures(const Mesh& figures, vec2 depths) {
  glDepthRange(depths.x, depths.y);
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
  scenery_.look_ahead(std::exchange(views_, {}));
  scenery_.end_frame();
  glBindVertexArray(0);
  glBindTexture(GL_TEXTURE_2D, 0);
  glUseProgram(0);
}

}  // namespace handfast::render
