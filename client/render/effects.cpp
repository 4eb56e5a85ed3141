#include "client/render/effects.hpp"

#include "client/render/dice.hpp"
#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

constexpr std::size_t kMostMotes = 400;

struct Burst {
  int count = 0;
  Colour colour;
  float height = 0;  // above the event's place
  vec2 pace{};       // tiles a second, along the street and upwards
  float size = 0;
  float life = 0;
};

Burst burst_for(const Event& event, const State& state) {
  constexpr Colour kDust = rgb(0xEEF0FF);
  const Colour own = colour_of(state.runners[event.entity == runner_entity(1) ? 1 : 0].role);
  using enum EventKind;
  switch (event.kind) {
    case Jumped:
    case Mantled: return {5, kDust, 0.1F, {2.5F, 0.8F}, 0.13F, 0.3F};
    case Landed:
    case Leapt: return {8, kDust, 0.1F, {5, 0.9F}, 0.15F, 0.35F};
    case WallJumped: return {6, kDust, 0.5F, {1.5F, 3}, 0.13F, 0.3F};
    case Clasped: return {7, palette::kCream, 0.9F, {4, 4}, 0.06F, 0.3F};
    case Caught: return {14, palette::kLamplight, 0.4F, {8, 8}, 0.08F, 0.5F};
    case Threw:
    case Slung:
    case Flung: return {10, kDust, 1.2F, {6, 6}, 0.11F, 0.3F};
    case Hurt: return {10, palette::kDanger, 0.8F, {8, 8}, 0.1F, 0.35F};
    case Fell:
    case Respawned: return {16, own, 0.8F, {7, 7}, 0.11F, 0.5F};
    case ReachedCheckpoint: return {14, palette::kLamplight, 1.7F, {5, 6}, 0.07F, 0.8F};
    case CrateLanded: return {12, kDust, 0.1F, {9, 1}, 0.2F, 0.45F};
    case CrateRecalled: return {16, palette::kLilac, 0.8F, {7, 7}, 0.12F, 0.6F};
    case SwitchedOn: return {6, palette::kLilac, 0.5F, {3, 3}, 0.06F, 0.4F};
    case Broke: return {20, kDust, 0.4F, {9, 6}, 0.17F, 0.6F};
    default: return {};
  }
}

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

void Puffs::update(const World& world, const Frame& frame) {
  for (Mote& mote : motes_) {
    constexpr float kDragLag = 0.16F;
    const float slowed = catch_up(frame.seconds, kDragLag);
    mote.age += frame.seconds;
    mote.sprite.centre += mote.velocity * kDragLag * slowed;
    mote.velocity *= 1 - slowed;
  }
  std::erase_if(motes_, [&](const Mote& mote) { return frame.cut || mote.age >= mote.life; });

  for (const Event& event : frame.fresh_events) {
    const Burst burst = burst_for(event, *frame.current);
    const Station station = station_at(world, event.place);
    Dice dice{event.entity, event.counter, static_cast<int>(event.kind)};
    for (int i = 0; i < burst.count && motes_.size() < kMostMotes; ++i) {
      const vec2 way = unit(kTau * (static_cast<float>(i) + dice.between(0, 1)) /
                            static_cast<float>(burst.count));
      const Sprite sprite{station.point({0, burst.height, 0.4F}),
                          vec2{burst.size * dice.between(0.7F, 1.3F)}, burst.colour, 0.85F,
                          SpriteShape::Disc};
      const vec2 velocity = way * burst.pace * dice.between(0.6F, 1) + vec2{0, 1};
      motes_.push_back({sprite, station.direction({velocity, 0}), burst.life});
    }
  }
}

void Puffs::add_to(Sprites& sprites) const {
  for (const Mote& mote : motes_) {
    sprites.push_back(mote.sprite);
    sprites.back().radii *= ease(1.05F, 0.3F, mote.age / mote.life);
  }
}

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
  const vec3 point = station_at(world, spot.street, {spot.position.x, *floor}).origin;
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
  const std::vector<Place> arc = launch_preview(world, state, kLongestArc);
  if (arc.empty()) return;

  const Colour colour = colour_of(other(state.link.lead));
  const float shown = std::min(1.0F, 0.35F + 1.5F * wind_up_progress(state).to_float());
  vec3 last = station_at(world, arc.front()).origin;
  for (const Place& place :
       std::span{arc}.first(static_cast<std::size_t>(shown * static_cast<float>(arc.size())))) {
    const vec3 feet = station_at(world, place).origin;
    while (distance(feet, last) >= kDotSpacing) {
      last += normalize(feet - last) * kDotSpacing;
      const vec3 centre = last + kUp * 0.6F;
      sprites.push_back({centre, vec2{0.125F}, palette::kInk, 0.8F, SpriteShape::Disc});
      sprites.push_back({centre, vec2{0.085F}, colour, 1, SpriteShape::Disc});
    }
  }
}

}  // namespace handfast::render
