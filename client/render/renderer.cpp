#include "client/render/renderer.hpp"

#include <string_view>

#include "client/render/city/city.hpp"
#include "client/render/modeller.hpp"
#include "client/render/patch_cache.hpp"
#include "client/render/shaders_generated.h"
#include "client/render/sky.hpp"
#include "client/render/stage.hpp"
#include "client/render/street/roadway.hpp"
#include "client/render/uniforms.hpp"

namespace handfast::render {
namespace {

struct Settings {
  int samples;
  float keenness;  // of scenery, in a picture 720 pixels high
  const char* shader_defines;
};

Settings settings_for(Quality quality) {
  if (quality == Quality::Low) return {0, 1, "#define COARSE_AIR\n"};
  GLint most_samples = 0;
  glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
  return {std::min(4, most_samples), 6, ""};
}

struct Programs {
  Program sky, city, street, sprite, figure, outline;
};

Result<Programs> link_programs(const Settings& settings) {
  Programs programs;
  const std::initializer_list<std::tuple<Program*, const char*, const char*>> sources{
      {&programs.sky, shaders::sky_vert, shaders::sky_frag},
      {&programs.city, shaders::city_vert, shaders::city_frag},
      {&programs.street, shaders::street_vert, shaders::street_frag},
      {&programs.sprite, shaders::sprite_vert, shaders::sprite_frag},
      {&programs.figure, shaders::figure_vert, shaders::figure_frag},
      {&programs.outline, shaders::outline_vert, shaders::outline_frag}};
  for (const auto& [program, vertex, fragment] : sources) {
    Result<Program> linked = Program::link(settings.shader_defines, vertex, fragment);
    if (!linked) return fail(linked.error());
    *program = std::move(*linked);
  }
  return programs;
}

// Those that may be in view, nearest first, so that hidden pixels are never shaded.
std::vector<Parcel> in_view(std::vector<Parcel> parcels, const View& view) {
  std::erase_if(parcels, [&](const Parcel& parcel) { return !view.sees(parcel.bounds); });
  std::ranges::sort(parcels, {}, [&](const Parcel& parcel) {
    return view.depth_of((parcel.bounds.min + parcel.bounds.max) / 2.0F);
  });
  return parcels;
}

void set_up_state() {
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
}

void tidy_up_state() {
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
  glBindVertexArray(0);
  glUseProgram(0);
}

}  // namespace

Quality suggested_quality() {
  const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const std::string_view driver = name != nullptr ? name : "";
  for (const char* software : {"llvmpipe", "softpipe", "SwiftShader", "Software"}) {
    if (driver.find(software) != std::string_view::npos) return Quality::Low;
  }
  return Quality::High;
}

class Renderer::Impl {
 public:
  Impl(std::shared_ptr<const World> world, Settings settings, Programs programs)
      : world_{std::move(world)}, settings_{settings}, programs_{std::move(programs)} {
    Mesh screen;
    Modeller{screen}.face({{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}});
    screen_.upload(screen, GL_STATIC_DRAW);
  }

  void advance(const Frame& frame, glm::ivec2 size) {
    size_ = max(size, 1);
    stage_.advance(frame, size_.x / size_.y);
  }

  void draw(const Frame& frame) {
    MovingParts parts = stage_.model(frame);
    parts.lamps.insert(parts.lamps.end(), roadway_.lamps().begin(), roadway_.lamps().end());
    const SceneUniforms uniforms = uniforms_for(view(), size_, parts.lamps);

    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    canvas_.begin(size_);
    scene_.bind(std::as_bytes(std::span{&uniforms, 1}));
    set_up_state();
    glClear(GL_DEPTH_BUFFER_BIT);

    Sprites sprites;
    add_heavens(sprites, view(), stage_.clock());
    draw_streets(parts.props.mesh, sprites);
    draw_city(sprites);
    programs_.sky.use();
    screen_.draw();
    sprites.insert(sprites.end(), parts.props.sprites.begin(), parts.props.sprites.end());
    draw_sprites(sprites);

    // Nothing may hide a runner, not even the corner of a wall that they stand behind.
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_sprites(parts.overlay);
    draw_figures(parts.figures);

    tidy_up_state();
    canvas_.copy_to(static_cast<GLuint>(target));
    patches_.end_frame();
  }

  [[nodiscard]] std::optional<Pixel> project(Spot spot) const {
    const std::optional<vec2> seen = view().project(station_at(*world_, spot).origin);
    if (!seen) return std::nullopt;
    return Pixel{(1 + seen->x) * size_.x / 2, (1 - seen->y) * size_.y / 2};
  }

  [[nodiscard]] vec2 size() const { return size_; }

 private:
  [[nodiscard]] const View& view() const { return stage_.view(); }

  void draw_patch(const Parcel& parcel, Detail detail, const std::function<Patch()>& build,
                  Sprites& sprites) {
    const PatchCache::Entry& patch = patches_.get(parcel, detail, build);
    if (!view().sees(patch.bounds)) return;
    patch.mesh.draw();
    for (Sprite glow : patch.sprites) {
      glow.opacity *=
          ease(0.9F * parcel.reach, parcel.reach / 2, distance(glow.centre, view().eye.origin));
      if (glow.opacity > 0) sprites.push_back(glow);
    }
  }

  void draw_streets(const Mesh& props, Sprites& sprites) {
    programs_.street.use();
    stream_.upload(props, GL_STREAM_DRAW);
    stream_.draw();
    for (const Parcel& parcel : in_view(roadway_.parcels_near(view().eye.origin), view())) {
      draw_patch(
          parcel, Detail::Fine, [&] { return roadway_.build(parcel); }, sprites);
    }
  }

  void draw_city(Sprites& sprites) {
    programs_.city.use();
    const vec3 eye = view().eye.origin;
    const float keenness = settings_.keenness * std::min(size_.y / 720, 1.0F);
    for (const Parcel& parcel : in_view(city_.parcels_near(eye), view())) {
      const Detail detail = City::detail_for(parcel, eye, keenness);
      draw_patch(
          parcel, detail, [&] { return city_.build(parcel, detail); }, sprites);
    }
  }

  void draw_sprites(const Sprites& sprites) {
    Mesh quads;
    add_sprites(quads, view(), sprites);
    stream_.upload(quads, GL_STREAM_DRAW);
    programs_.sprite.use();
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    stream_.draw();
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
  }

  void draw_figures(const Mesh& figures) {
    stream_.upload(figures, GL_STREAM_DRAW);
    programs_.outline.use();
    glCullFace(GL_FRONT);
    stream_.draw();
    glCullFace(GL_BACK);
    programs_.figure.use();
    stream_.draw();
  }

  std::shared_ptr<const World> world_;
  Settings settings_;
  Programs programs_;
  Stage stage_{*world_};
  Roadway roadway_{*world_};
  City city_{*world_};
  PatchCache patches_;
  Canvas canvas_{settings_.samples};
  UniformBlock scene_;
  GpuMesh screen_;
  GpuMesh stream_;
  vec2 size_{1};
};

Result<Renderer> Renderer::create(std::shared_ptr<const World> world, Quality quality) {
  const Settings settings = settings_for(quality);
  Result<Programs> programs = link_programs(settings);
  if (!programs) return fail(programs.error());
  return Renderer{std::make_unique<Impl>(std::move(world), settings, std::move(*programs))};
}

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, int width, int height) {
  advance(frame, width, height);
  impl_->draw(frame);
}

void Renderer::advance(const Frame& frame, int width, int height) {
  impl_->advance(frame, {width, height});
}

bool Renderer::is_split() const { return false; }

PixelBox Renderer::pane_of(Seat /*seat*/) const { return {{}, impl_->size().x, impl_->size().y}; }

std::optional<Pixel> Renderer::project(Place place, Nudge nudge, Seat /*seat*/) const {
  return impl_->project(spot_of(place, nudge));
}

std::optional<Place> Renderer::place_at(Pixel /*pixel*/, Seat /*seat*/) const {
  return std::nullopt;
}

}  // namespace handfast::render
