#include "client/render/effects.hpp"

#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

// In street space: the highest floor under a point, if it is within `most`.
std::optional<float> floor_below(const Street& street, vec2 point, float most) {
  std::optional<float> highest;
  const Vec2 top{Fixed::nearest(point.x), Fixed::nearest(-point.y)};
  street.edge_grid.for_each_near({top, top + Vec2{{}, Fixed::nearest(most)}}, [&](std::uint32_t i) {
    const vec2 from = upright(street.edges[i].from);
    const vec2 to = upright(street.edges[i].to);
    if (point.x < from.x || point.x >= to.x) return;
    const float height = glm::mix(from.y, to.y, (point.x - from.x) / (to.x - from.x));
    if (height <= point.y && height > highest.value_or(point.y - most)) highest = height;
  });
  return highest;
}

}  // namespace

void add_shadow(Sprites& sprites, const World& world, const Frame& frame, Seat seat,
                const View& view) {
  constexpr float kLongestShadow = 7;
  const Runner& runner = frame.current->runners[seat];
  const Spot spot = runner_spot(world, frame, seat);
  const std::optional<float> floor =
      runner.body.on_ground()
          ? spot.position.y
          : floor_below(world.street(spot.street), spot.position, kLongestShadow);
  if (!floor || runner.motion == Motion::Fallen) return;

  const float nearness = 1 - (spot.position.y - *floor) / kLongestShadow;
  const vec3 point = station_at(world, spot.street, {spot.position.x, *floor}).origin + spot.glide;
  // Drawn a little nearer, or the floor would hide its lower half.
  const vec3 centre = point + normalize(view.eye.origin - point) * 0.9F;
  sprites.push_back({centre, vec2{0.68F, 0.15F} * glm::mix(0.6F, 1.0F, nearness), rgb(0x2A2660),
                     0.55F * nearness, SpriteShape::Cloud});
}

void add_signs(Sprites& sprites, const Runner& runner, const Figure& figure, float clock) {
  const vec2 velocity = velocity_of(runner.body);
  const float pace = length(velocity);
  if (runner.motion == Motion::Flying && pace > 1) {
    const vec2 way = velocity / pace;
    for (const float lane : {-1.0F, 0.0F, 1.0F}) {
      const float half = std::min(pace, 24.0F) * (0.065F - 0.018F * std::abs(lane));
      const vec2 centre = vec2{0, 0.7F} - way * (0.8F + half) + vec2{-way.y, way.x} * 0.33F * lane;
      sprites.push_back({figure.feet.point({centre, -0.5F}),
                         {half, 0.05F},
                         palette::kLip,
                         0.9F * ease(5, 14, pace),
                         SpriteShape::Cloud,
                         std::atan2(way.y, way.x)});
    }
  }
  if (runner.presence == Presence::Here) return;
  for (const float dot : {-1.0F, 0.0F, 1.0F}) {
    const float bob = std::max(0.0F, std::sin(3 * clock - dot));
    const vec2 above = figure.pose.shoulders() + vec2{0.27F * dot, 1.15F + 0.1F * bob};
    sprites.push_back({figure.feet.point({above, 0}), vec2{0.085F}, palette::kCream,
                       0.55F + 0.45F * bob, SpriteShape::Disc});
  }
}

void add_launch_arc(Sprites& sprites, const World& world, const State& state) {
  constexpr Ticks kLongestArc = 75;
  constexpr float kDotSpacing = 0.55F;
  constexpr int kMostDotsInTick = 16;
  const std::vector<Place> arc = launch_preview(world, state, kLongestArc);
  if (arc.empty()) return;

  const Colour colour = colour_of(other(state.link.lead));
  const float shown = std::min(1.0F, 0.35F + 1.5F * wind_up_progress(state).to_float());
  vec3 last = station_at(world, arc.front()).origin;
  for (const Place& place :
       std::span{arc}.first(static_cast<std::size_t>(shown * static_cast<float>(arc.size())))) {
    const vec3 feet = station_at(world, place).origin;
    // A gate may lead anywhere on the plan, and far from its origin a float is too coarse to step.
    if (distance(feet, last) > kMostDotsInTick * kDotSpacing) last = feet;
    for (int dot = 0; dot < kMostDotsInTick && distance(feet, last) >= kDotSpacing; ++dot) {
      last += normalize(feet - last) * kDotSpacing;
      const vec3 centre = last + kUp * 0.6F;
      sprites.push_back({centre, vec2{0.125F}, palette::kInk, 0.8F, SpriteShape::Disc});
      sprites.push_back({centre, vec2{0.085F}, colour, 1, SpriteShape::Disc});
    }
  }
}

}  // namespace handfast::render
