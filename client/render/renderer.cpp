#include "client/render/renderer.hpp"

#include <string_view>

#include "client/render/gpu.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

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
  std::shared_ptr<const World> world;
  View view;
  vec2 size{};
};

Result<Renderer> Renderer::create(std::shared_ptr<const World> world, Quality /*quality*/) {
  return Renderer{std::make_unique<Impl>(Impl{std::move(world)})};
}

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, int width, int height) {
  const Station focus = station_at(*impl_->world, frame.current->runners[0].body.place());
  impl_->size = {width, height};
  impl_->view = {{focus.point({0, 4.9F, 29.6F}), focus.along}, impl_->size / impl_->size.y * 0.29F};
  glViewport(0, 0, width, height);
  glClearColor(0.17F, 0.26F, 0.54F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

std::optional<Pixel> Renderer::project(Place place, Nudge nudge) const {
  const vec2 position = upright(place.position) + vec2{nudge.x, -nudge.y};
  const auto seen = impl_->view.project(station_at(*impl_->world, place.street, position).origin);
  if (!seen) return std::nullopt;
  return Pixel{(1 + seen->x) * impl_->size.x / 2, (1 - seen->y) * impl_->size.y / 2};
}

}  // namespace handfast::render
