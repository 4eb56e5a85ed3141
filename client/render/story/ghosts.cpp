#include "client/render/story/ghosts.hpp"

#include <cstddef>

#include "client/render/props/layers.hpp"
#include "client/render/runners/figure_model.hpp"

namespace handfast::render {

void GhostCast::update(const World& world, const Frame& frame, float clock) {
  const bool were_shown = opacity_ > 0;
  opacity_ = frame.ghosts.current != nullptr ? frame.ghosts.opacity : 0;
  if (opacity_ <= 0) return;
  cast_.update(world,
               {.previous = frame.ghosts.previous,
                .current = frame.ghosts.current,
                .between = frame.between,
                .seconds = frame.seconds,
                .cut = frame.cut || !were_shown},
               clock);
}

void GhostCast::model(Mesh& spirits, const View& view) const {
  constexpr vec2 kGlassy{0.48F, 0.85F};
  if (opacity_ <= 0) return;
  const std::size_t first = spirits.vertices.size();
  for (const Figure& figure : cast_.figures()) {
    if (view.sees({figure.feet.origin - 3.0F, figure.feet.origin + 3.0F})) {
      model_figure(spirits, figure, view.eye.origin);
    }
  }
  see_through(spirits, first, kGlassy * opacity_);
}

}  // namespace handfast::render
