// reach_from(), of overlays.hpp. Each move is begun on a level runway, where there is always room
// to get up to speed. At the moment of take-off the runners are put down on the real terrain.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "common/authoring/edit/overlays.hpp"
#include "common/authoring/point_of.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/terrain.hpp"
#include "common/authoring/transform.hpp"
#include "common/sim/step.hpp"

namespace handfast::edit {
namespace {

constexpr Ticks kRunUp = 2 * kTicksPerSecond;  // enough even on ice
constexpr Ticks kLongestFlight = 4 * kTicksPerSecond;
constexpr Fixed kSurroundings = 48_fx;  // no flight gets further sideways

constexpr Seat kFlier = 0;
constexpr Seat kThrower = 1;

Result<World> world_of(Street street, Vec2 start) {
  street.name = "reach";
  street.objects = {make_object(ObjectClass::Checkpoint, "start", {start, start})};
  return World::assemble("reach", {std::move(street)});
}

Result<World> runway(Material material) {
  Street street{.size = {128_fx, 32_fx}};
  street.blocks = {{polygon_of({{0_fx, 24_fx}, street.size}), {material}}};
  street.edges = exposed_edges(street.blocks);
  return world_of(std::move(street), {64_fx, 24_fx});
}

Result<World> terrain_near(const Street& street, Vec2 foot) {
  const auto is_near = [&](Box box) {
    return box.max.x > foot.x - kSurroundings && box.min.x < foot.x + kSurroundings;
  };
  Street part{.size = street.size};
  for (const Block& block : street.blocks) {
    if (is_near(bounds_of(block.shape))) part.blocks.push_back(block);
  }
  for (const Edge& edge : street.edges) {
    if (is_near(box_around(edge.from, edge.to))) part.edges.push_back(edge);
  }
  return world_of(std::move(part), foot);
}

Material material_under(const Street& street, Vec2 foot) {
  const Box sole = grown({foot, foot}, {0.125_fx, 0.125_fx});
  const auto found = std::ranges::find_if(
      street.blocks, [&](const Block& block) { return overlaps(block.shape, sole); });
  return found == street.blocks.end() ? Material::Stone : found->surface.material;
}

class Trial {
 public:
  Trial(const World& runway, const World& terrain)
      : runway_{runway}, terrain_{terrain}, state_{initial_state(runway, runway.start())} {}

  Polyline jump(Stick ahead, bool runs_up) && {
    for (Ticks tick = 0; tick < kRunUp; ++tick) play(runway_, {runs_up ? ahead : Stick{}}, {});
    const Vec2 take_off = body(kFlier).position;
    const Intent jumping{ahead, bit(Button::Jump)};
    play(runway_, jumping, {});
    return fly(take_off, jumping);
  }

  Polyline be_thrown(Stick ahead, Stick aim) && {
    const Intent holding{{}, bit(Button::Hand)};
    for (Ticks tick = 0; tick < kRunUp && !state_.link.is_clasped(); ++tick)
      play(runway_, holding, holding);
    const Intent running{ahead, holding.held};
    for (Ticks tick = 0; tick < kRunUp; ++tick) play(runway_, running, running);
    play(runway_, running, {aim, static_cast<Buttons>(holding.held | bit(Button::Throw))});
    for (Ticks tick = 0; state_.runners[kFlier].motion != Motion::Flying; ++tick) {
      if (tick == kRunUp) return {};
      play(runway_, {ahead}, {});
    }
    return fly({body(kFlier).position.x, body(kThrower).position.y}, {ahead});
  }

 private:
  Body& body(Seat seat) { return state_.runners[seat].body; }

  void play(const World& world, const Intent& flier, const Intent& thrower) {
    inputs_.seats[kFlier] = next_input(inputs_.seats[kFlier], flier);
    inputs_.seats[kThrower] = next_input(inputs_.seats[kThrower], thrower);
    Events unheard;
    step(world, state_, inputs_, unheard);
  }

  Polyline fly(Vec2 take_off, const Intent& steering) {
    const Vec2 foot = terrain_.object(terrain_.start()).area.foot();
    body(kFlier).position = body(kFlier).position - take_off + foot;
    body(kThrower).position = foot;
    body(kThrower).velocity = {};
    Polyline path{point_of(foot)};
    for (Ticks tick = 0; tick < kLongestFlight && state_.runners[kFlier].motion != Motion::Fallen;
         ++tick) {
      path.push_back(point_of(body(kFlier).position));
      if (body(kFlier).on_ground()) break;
      play(terrain_, steering, {});
    }
    return path;
  }

  const World& runway_;
  const World& terrain_;
  State state_;
  TickInputs inputs_;
};

}  // namespace

Reach reach_from(const World& world, StreetId street, Point point) {
  const Street& here = world.street(street);
  const auto foot = authoring::floor_to_stand_on(here, authoring::to_fixed(point));
  if (!foot) return {};
  const auto level = runway(material_under(here, *foot));
  const auto terrain = terrain_near(here, *foot);
  Reach reach;
  if (!level || !terrain) return reach;
  constexpr std::int8_t kFull = Stick::kFull;
  for (const std::int8_t x : {std::int8_t{-kFull}, kFull}) {
    const Stick ahead{x, 0};
    for (const bool runs_up : {false, true})
      reach.jumps.push_back(Trial{*level, *terrain}.jump(ahead, runs_up));
    for (const Stick aim : {Stick{0, -kFull}, Stick{x, -kFull}, ahead}) {
      reach.throws.push_back(Trial{*level, *terrain}.be_thrown(ahead, aim));
    }
  }
  return reach;
}

}  // namespace handfast::edit
