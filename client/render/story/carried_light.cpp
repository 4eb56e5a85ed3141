#include "client/render/story/carried_light.hpp"

#include "client/render/dark/darkness.hpp"

namespace handfast::render {
namespace {

constexpr float kGivenSize = 1.45F;

// There a small lantern would look as if it ought to make the ledges solid.
bool light_matters_in(const Street& street) {
  return std::ranges::any_of(street.objects, [](const Object& object) {
    return object.kind == ObjectClass::LanternStand || object.kind == ObjectClass::LightLedge;
  });
}

}  // namespace

float lantern_size(const World& world, const Runner& runner, Spot spot) {
  if (runner.has_lantern) return kGivenSize;
  const float dark = darkness_at(world, spot);
  return dark == 0 || light_matters_in(world.street(spot.street)) ? 0 : ease(0.2F, 0.9F, dark);
}

void add_carried_light(Patch& patch, const Figure& figure) {
  const float strength = std::min(figure.lantern, 1.0F) * figure.size;
  if (strength < 0.01F) return;
  const float given = ease(1, kGivenSize, figure.lantern);
  // Amber and teal make green where two wide pools lie on each other, so those are mostly flame.
  const Colour colour =
      mix(mix(colour_of(figure.role), palette::kCream, 0.35F), rgb(0xFFBE8C), 0.5F * given);
  // The pool follows the body, since a swinging hand would make it shudder.
  patch.lights.push_back({figure.feet.point({0, 1, 0.3F}), colour, glm::mix(6.2F, 8.5F, given),
                          glm::mix(0.85F, 0.95F, given) * strength});
  patch.sprites.push_back(
      {figure.flame, vec2{glm::mix(0.85F, 1.6F, given)}, colour, 0.6F * strength});
}

}  // namespace handfast::render
