#include "server/daemon/admin/state_json.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "common/sim/facts.hpp"
#include "common/sim/kept.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/save/save.hpp"

namespace handfast {
namespace {

using Members = Json::Object;

constexpr std::array kRoles{"alchemist", "striker"};
constexpr std::array kPresences{"empty", "here", "away"};
constexpr std::array kGrips{"none", "reaching", "joined", "hanging", "hauling", "carrying"};
constexpr std::array kMotions{"free",    "flying",       "fallen",   "pushing",  "pulling",
                              "winding", "wall_sliding", "on_ledge", "mantling", "on_ladder",
                              "reeling", "downed",       "reviving"};

// One that is newer than its list is given by its number.
Json name_in(const auto& names, auto value) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? Json{names[index]} : Json{index};
}

Json name_of(const World& world, EntityId id) {
  const Object* object = world.find_object(id);
  return object != nullptr ? Json{object->name} : Json{};
}

Json runner_json(const World& world, const Runner& runner, Seat seat) {
  const Body& body = runner.body;
  return Members{{"seat", seat + 1},
                 {"role", name_in(kRoles, runner.role)},
                 {"presence", name_in(kPresences, runner.presence)},
                 {"motion", name_in(kMotions, runner.motion)},
                 {"street", world.street(body.street).name},
                 {"x", body.position.x.to_double()},
                 {"y", body.position.y.to_double()},
                 {"vx", body.velocity.x.to_double()},
                 {"vy", body.velocity.y.to_double()},
                 {"on_ground", body.on_ground()},
                 {"facing", runner.facing},
                 {"wounds", runner.wounds},
                 {"holding", name_of(world, runner.holding)}};
}

// Those in awake streets, and those that are kept.
Json objects_json(const World& world, const State& state) {
  Members objects;
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) {
      if (!state.is_awake(object.street) && !is_kept(world, object)) continue;
      const Place place = locate(world, state, object);
      objects.emplace_back(object.name, Members{{"entity", object.id},
                                                {"class", std::string{spec_of(object.kind).name}},
                                                {"street", world.street(place.street).name},
                                                {"x", place.position.x.to_double()},
                                                {"y", place.position.y.to_double()}});
    }
  }
  return objects;
}

}  // namespace

Json state_json(const World& world, const State& state) {
  Json::Array runners;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    runners.push_back(runner_json(world, state.runners[seat], seat));
  }
  Json::Array facts;
  for (const Fact fact : facts_of(state)) {
    facts.emplace_back(Json::Array{fact.entity, fact.field, fact.value});
  }
  const Save save = take_save(world, state);
  return Members{{"world", world.name()},
                 {"tick", state.tick},
                 {"hash", std::to_string(hash_of(state))},
                 {"checkpoint", name_of(world, state.progress.checkpoint)},
                 {"runners", std::move(runners)},
                 {"link", Members{{"grip", name_in(kGrips, state.link.grip)},
                                  {"lead", name_in(kRoles, state.link.lead)}}},
                 {"flags", Json::Array(save.flags.begin(), save.flags.end())},
                 {"objects", objects_json(world, state)},
                 {"facts", std::move(facts)}};
}

}  // namespace handfast
