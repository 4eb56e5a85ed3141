#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tests/unit/senseless/nonsense.hpp"

namespace handfast::test {
namespace {

class Scrambler {
 public:
  Scrambler(const World& world, Tick tick, Random& random)
      : world_{world}, tick_{tick}, random_{random} {
    for (const Street& street : world.streets()) {
      for (const Object& object : street.objects) objects_.push_back(&object);
    }
  }

  State state() {
    State state{.tick = tick_};
    fill(state.progress);
    fill(state.rules);
    fill(state.link);
    fill(state.story);
    fill(state.spawned.counts);
    for (Runner& runner : state.runners) {
      fill(runner);
      runner.checkpoint = any_of_class(ObjectClass::Checkpoint);
    }
    // Or hands would always slip at once.
    if (random_.percent(60)) state.runners[1].body = state.runners[0].body;
    state.runners[1].role = other(state.runners[0].role);
    state.progress.checkpoint = any_of_class(ObjectClass::Checkpoint);
    state.story.district = any_of_class(ObjectClass::District);
    state.story.ending = any_of_class(ObjectClass::Ending);

    for (EntityId street = 0; street < world_.streets().size(); ++street) {
      if (random_.percent(70)) fill(state.awake[kFirstStreetEntity + street]);
      maybe_add(state.walked, kFirstStreetEntity + street);
    }
    for (const Object* object : objects_) add_rows(state, *object);
    for (EntityId id = kFirstSpawnedEntity; id < kFirstSpawnedEntity + 6; ++id) {
      maybe_add(state.spawned.projectiles, id);
      maybe_add(state.spawned.blasts, id);
      maybe_add(state.spawned.outcrops, id);
    }
    return state;
  }

 private:
  EntityId any_of_class(ObjectClass kind) {
    std::vector<EntityId> ids;
    for (const Object* object : objects_) {
      if (object->kind == kind) ids.push_back(object->id);
    }
    return ids.empty() ? kNoEntity : ids[random_.next() % ids.size()];
  }

  void maybe_add(auto& table, EntityId id) {
    if (random_.percent(50)) fill(table[id]);
  }

  // A thing may be both awake and asleep, and anything may be a device.
  void add_rows(State& state, const Object& object) {
    maybe_add(state.devices.awake, object.id);
    if (random_.percent(20)) fill(state.devices.asleep[object.id]);
    if (random_.percent(20)) fill(state.undo[object.id]);
    if (object.kind == ObjectClass::Crate) {
      maybe_add(state.crates, object.id);
      maybe_add(state.parked, object.id);
    } else if (object.kind == ObjectClass::Enemy || object.kind == ObjectClass::Ally) {
      maybe_add(state.enemies, object.id);
      maybe_add(state.sleeping_enemies, object.id);
    } else if (object.kind == ObjectClass::Bridge) {
      maybe_add(state.bridge_loads, object.id);
    } else if (object.kind == ObjectClass::District) {
      maybe_add(state.times, object.id);
    } else if (object.kind == ObjectClass::Figure) {
      maybe_add(state.figures, object.id);
    }
  }

  std::int32_t number_in(Range range) {
    const auto lately = static_cast<std::int32_t>(tick_) + random_.between(-40, 5);
    const auto object = static_cast<std::int32_t>(objects_[random_.next() % objects_.size()]->id);
    const std::array choices{0,
                             0,
                             range.least,
                             range.most,
                             lately,
                             lately,
                             object,
                             static_cast<std::int32_t>(kFirstSpawnedEntity) + random_.between(0, 5),
                             random_.between(range.least, range.most)};
    const std::int32_t chosen = choices[random_.next() % choices.size()];
    return chosen >= range.least && chosen <= range.most ? chosen : choices.back();
  }

  Fixed length_in(Range range) {
    const bool is_on_stage = range.most == kAnyPosition.most && random_.percent(75);
    return is_on_stage ? Fixed::ratio(random_.between(0, 80), 4) : Fixed{number_in(range)};
  }

  Input input() {
    constexpr std::uint64_t kInputBits = (std::uint64_t{1} << 56U) - 1;
    for (;;) {
      if (const auto valid = unpack_input(random_.next() & kInputBits)) return *valid;
    }
  }

  template <typename T>
  void fill(T& value, Range range = {}) {
    if constexpr (requires { T::fields([](auto&&...) {}); }) {
      T::fields([&](int, std::string_view name, auto member, auto... inner) {
        // These alone are checked against the world.
        if (name == "street") return fill(value.*member, up_to(world_.streets().size() - 1));
        fill(value.*member, inner...);
      });
    } else if constexpr (std::is_same_v<T, Vec2>) {
      value = {length_in(range), length_in(range)};
    } else if constexpr (std::is_same_v<T, Fixed>) {
      value = length_in(range);
    } else if constexpr (std::is_same_v<T, Input>) {
      value = input();
    } else if constexpr (requires { value.size(); }) {
      for (auto& element : value) fill(element, range);
    } else {
      const bool is_street = range.most == kMaxStreets - 1 && random_.percent(80);
      value = static_cast<T>(number_in(is_street ? up_to(world_.streets().size() - 1) : range));
    }
  }

  const World& world_;
  Tick tick_;
  Random& random_;
  std::vector<const Object*> objects_;
};

}  // namespace

State senseless_state(const World& world, Tick tick, Random& random) {
  return Scrambler{world, tick, random}.state();
}

}  // namespace handfast::test
