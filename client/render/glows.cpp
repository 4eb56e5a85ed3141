#include "client/render/glows.hpp"

#include <cstddef>

namespace handfast::render {
namespace {

void add_glows(Sprites& sprites, const Sight& sight, vec3 eye) {
  const float reach = sight.parcel.reach;
  for (Sprite glow : sight.patch->sprites) {
    glow.opacity *= ease(0.9F * reach, reach / 2, distance(glow.centre, eye));
    if (glow.opacity > 0.02F) sprites.push_back(glow);
  }
}

}  // namespace

void add_city_glows(Sprites& sprites, std::span<const Sight> sights, const View& view) {
  for (const Sight& sight : sights) add_glows(sprites, sight, view.eye.origin);
}

// A lamp's glow goes when its street dissolves, by the rule of assets/shaders/street.vert.
void add_street_glows(Sprites& sprites, std::span<const Sight> sights, const World& world,
                      const Setting& setting) {
  const View& view = setting.pane.view;
  const Station runner = station_at(world, setting.spot);
  for (const Sight& sight : sights) {
    const std::size_t first = sprites.size();
    add_glows(sprites, sight, view.eye.origin);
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

}  // namespace handfast::render
