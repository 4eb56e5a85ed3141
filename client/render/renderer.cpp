#include "client/render/renderer.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "client/render/aim.hpp"
#include "client/render/painter.hpp"

namespace handfast::render {

Quality suggested_quality() {
  const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const std::string_view driver = name != nullptr ? name : "";
  for (const char* software : {"llvmpipe", "softpipe", "SwiftShader", "Software"}) {
    if (driver.find(software) != std::string_view::npos) return Quality::Low;
  }
  return Quality::High;
}

struct Renderer::Impl {
  std::shared_ptr<const World> world;
  std::unique_ptr<Painter> painter;
  Stage stage{*world};
  vec2 size{1};
  std::array<Spot, kSeats> runners{};

  [[nodiscard]] const Pane& pane_of(Seat seat) const {
    return stage.setting(stage.split().pane_of(seat)).pane;
  }
};

Result<Renderer> Renderer::create(std::shared_ptr<const World> world, Quality quality,
                                  Scenic scenic) {
  auto painter = Painter::create(*world, quality, scenic);
  if (!painter) return fail(painter.error());
  return Renderer{std::make_unique<Impl>(Impl{std::move(world), std::move(*painter)})};
}

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, int width, int height) {
  advance(frame, width, height);
  const Stage& stage = impl_->stage;
  Painter& painter = *impl_->painter;
  painter.begin(impl_->size);
  for (std::size_t pane = 0; pane < stage.split().panes().size(); ++pane) {
    painter.paint(stage.setting(pane), stage.model(frame, pane), stage.clock());
  }
  if (is_split()) painter.divide(stage.split().panes().back(), stage.split().parting());
  painter.end();
}

void Renderer::advance(const Frame& frame, int width, int height) {
  impl_->size = max(glm::ivec2{width, height}, 1);
  impl_->stage.advance(frame, impl_->size.x / impl_->size.y);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    impl_->runners[seat] = runner_spot(*impl_->world, frame, seat);
  }
}

bool Renderer::is_stocking() const { return impl_->painter->is_stocking(); }

bool Renderer::is_split() const { return impl_->stage.split().panes().size() > 1; }

PixelBox Renderer::pane_of(Seat seat) const {
  const vec2 corner = impl_->pane_of(seat).corner * impl_->size;
  const vec2 size = impl_->pane_of(seat).size * impl_->size;
  return {{corner.x, corner.y}, size.x, size.y};
}

std::optional<Pixel> Renderer::project(Place place, Nudge nudge, Seat seat) const {
  const std::optional<vec2> seen =
      impl_->pane_of(seat).view.project(station_at(*impl_->world, spot_of(place, nudge)).origin);
  if (!seen) return std::nullopt;
  const PixelBox box = pane_of(seat);
  return Pixel{box.corner.x + (1 + seen->x) * box.width / 2,
               box.corner.y + (1 - seen->y) * box.height / 2};
}

std::optional<Place> Renderer::place_at(Pixel pixel, Seat seat) const {
  const PixelBox box = pane_of(seat);
  const vec2 point{2 * (pixel.x - box.corner.x) / box.width - 1,
                   1 - 2 * (pixel.y - box.corner.y) / box.height};
  const std::optional<Spot> spot =
      spot_under(*impl_->world, impl_->pane_of(seat).view, point, impl_->runners[seat]);
  if (!spot) return std::nullopt;
  return Place{spot->street, {Fixed::nearest(spot->position.x), Fixed::nearest(-spot->position.y)}};
}

}  // namespace handfast::render
