#include "common/sim/lanterns.hpp"

#include <algorithm>

#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

// A part of a ledge's top.
struct Stretch {
  Fixed left;
  Fixed right;
};

std::optional<Stretch> lit_stretch(const World& world, const Runner& runner, const Object& ledge) {
  const auto lantern = lantern_of(runner);
  const auto light = lantern ? world.seen_from(ledge.street, *lantern) : std::nullopt;
  const Fixed reach = ledge.number(Property::Reach);
  const Box top{ledge.area.min, {ledge.area.max.x, ledge.area.min.y}};
  if (!light || !touches(grown(top, {reach, reach}), {*light, *light})) return std::nullopt;

  const Fixed aside = sqrt(square(reach) - square(light->y - top.min.y));
  const Stretch lit{std::max(light->x - aside, top.min.x), std::min(light->x + aside, top.max.x)};
  return lit.left <= lit.right ? std::optional{lit} : std::nullopt;
}

}  // namespace

std::optional<Place> lantern_of(const Runner& runner) {
  if (!runner.has_lantern || runner.motion == Motion::Fallen) return std::nullopt;
  return Place{runner.body.street, runner.body.position - Vec2{{}, tuning::kLanternHeight}};
}

int lights_on(const World& world, const State& state, const Object& ledge) {
  const auto one = lit_stretch(world, state.runners[0], ledge);
  const auto two = lit_stretch(world, state.runners[1], ledge);
  if (one && two && one->left <= two->right && two->left <= one->right) return 2;
  return one || two ? 1 : 0;
}

Fixed ledge_waning(const Object& ledge, const Device& device, Tick tick) {
  if (device.left_at == kNever || tick < device.left_at) return {};
  const Ticks grace = ledge.ticks(Property::Seconds);
  return Fixed::ratio(std::min(tick - device.left_at, grace), grace);
}

}  // namespace handfast
