#include "tests/fuzz/worlds.hpp"

#include <algorithm>
#include <set>

#include "common/authoring/load_world.hpp"
#include "common/level/ways.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {

const World& yard() {
  static const World world = must(load_world(test::source_path("assets/worlds/yard")));
  return world;
}

World excerpt(const std::vector<std::string>& streets) {
  const auto has_street = [&](std::string_view name) {
    return std::ranges::count(streets, name) > 0;
  };
  const auto is_kept = [&](EntityId id) {
    return has_street(yard().street(yard().object(id).street).name);
  };
  std::vector<Street> kept;
  for (const Street& street : yard().streets()) {
    if (!has_street(street.name)) continue;
    Street& copy = kept.emplace_back(street);
    if (!has_street(copy.next_name)) copy.next_name.clear();
    std::erase_if(copy.objects, [&](const Object& object) {
      return (is_way(object.kind) && !has_street(object.text(Property::To))) ||
             (object.subject != kNoEntity && !is_kept(object.subject));
    });
    for (Object& object : copy.objects) {
      std::erase_if(object.wires, [&](const Wire& wire) { return !is_kept(wire.source); });
    }
  }
  kept.front().objects.push_back(
      make_object(ObjectClass::Checkpoint, "excerpt_start", {{2_fx, 2_fx}, {2_fx, 2_fx}}));
  return must(World::assemble("excerpt", std::move(kept)));
}

std::shared_ptr<const World> small_world() {
  static const auto world =
      std::make_shared<const World>(must(load_world(test::source_path("tests/fuzz/small"))));
  return world;
}

State play(const World& world, State state, std::uint64_t seed, Ticks ticks) {
  Playthrough game{world, std::move(state), Playthrough::wanderers(seed)};
  for (Ticks tick = 0; tick < ticks; ++tick) game.advance();

  const Facts facts = facts_of(game.state());
  require(facts_of(must(state_from(world, game.state().tick, facts))) == facts,
          "a state survives a snapshot");
  const Save save = take_save(world, game.state());
  require(must(decode_save(encode_save(save))) == save, "a save reads as it was written");
  return game.state();
}

void visit(const World& world, std::uint32_t choice) {
  constexpr Ticks kTicks = 24;
  std::size_t objects = 0;
  for (const Street& street : world.streets()) objects += street.objects.size();
  const Object& goal = world.object(kFirstObjectEntity + static_cast<EntityId>(choice % objects));

  const bool is_checkpoint = goal.kind == ObjectClass::Checkpoint;
  State state = initial_state(world, is_checkpoint ? goal.id : world.start());
  if (!is_checkpoint) {
    for (Runner& runner : state.runners) {
      runner.body.street = goal.street;
      runner.body.position = goal.area.foot();
    }
  }
  play(world, std::move(state), choice, kTicks);
}

}  // namespace handfast::fuzz
