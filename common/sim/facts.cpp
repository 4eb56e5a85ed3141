#include "common/sim/facts.hpp"

#include <algorithm>
#include <string_view>
#include <type_traits>

#include "common/base/random.hpp"

namespace handfast {
namespace {

// A link in the chain of names that leads to a value, kept on the stack.
struct Name {
  std::string_view part;
  const Name* outer = nullptr;

  [[nodiscard]] std::string whole() const {
    std::string text{part};
    for (const Name* name = outer; name != nullptr; name = name->outer) {
      text.insert(0, std::string{name->part} + ".");
    }
    return text;
  }
};

// A packed input takes two facts.
template <typename MaybeConstInput>
struct InputHalf {
  MaybeConstInput& input;
  unsigned shift = 0;
};
constexpr std::uint64_t kHalfMask = 0xFFFF'FFFF;

template <typename T>
std::int32_t encode(const T& value) {
  if constexpr (std::is_same_v<T, Fixed>) {
    return value.raw;
  } else if constexpr (requires { value.shift; }) {
    return static_cast<std::int32_t>(pack_input(value.input) >> value.shift);
  } else {
    return static_cast<std::int32_t>(value);
  }
}

template <typename T>
bool decode(std::int32_t bits, T& value) {
  if constexpr (std::is_same_v<T, Fixed>) {
    value.raw = bits;
  } else if constexpr (requires { value.shift; }) {
    const std::uint64_t others = pack_input(value.input) & ~(kHalfMask << value.shift);
    const auto input = unpack_input(others | static_cast<std::uint64_t>(bits) << value.shift);
    if (!input) return false;
    value.input = *input;
  } else {
    value = static_cast<T>(bits);
  }
  return true;
}

// Calls visit(number, name, value, range) for each plain value in a member.
template <typename T>
void for_each_value(T& member, int number, const Name& name, auto&& visit, Range range = {}) {
  using Plain = std::remove_const_t<T>;
  if constexpr (requires { Plain::fields([](auto&&...) {}); }) {
    Plain::fields([&](int offset, std::string_view part, auto pointer, auto... inner_range) {
      for_each_value(member.*pointer, number + offset, Name{part, &name}, visit, inner_range...);
    });
  } else if constexpr (std::is_same_v<Plain, Vec2>) {
    visit(number, Name{"x", &name}, member.x, range);
    visit(number + 1, Name{"y", &name}, member.y, range);
  } else if constexpr (std::is_same_v<Plain, Input>) {
    for (const unsigned shift : {0U, 32U}) {
      InputHalf<T> half{member, shift};
      visit(number++, name, half, range);
    }
  } else if constexpr (requires { member.size(); }) {
    for (auto& element : member) visit(number++, name, element, range);
  } else {
    visit(number, name, member, range);
  }
}

// An object's fields are numbered in blocks, one for each table that can hold it.
constexpr int kFieldsInBlock = 32;

// Calls visit(table, its first field number, its name, whether the entity may be in it).
void for_each_table(auto& state, auto&& visit) {
  const auto is_street = [](const World& world, EntityId id) {
    return id - kFirstStreetEntity < world.streets().size();
  };
  const auto is_object = [](const World& world, EntityId id) {
    return world.find_object(id) != nullptr;
  };
  const auto is_a = [](ObjectClass kind) {
    return [kind](const World& world, EntityId id) {
      const Object* object = world.find_object(id);
      return object != nullptr && object->kind == kind;
    };
  };
  visit(state.awake, 0, "awake", is_street);
  visit(state.crates, 0, "crate", is_a(ObjectClass::Crate));
  visit(state.parked, kFieldsInBlock, "parked", is_a(ObjectClass::Crate));
  visit(state.devices.awake, 2 * kFieldsInBlock, "device", is_object);
  visit(state.devices.asleep, 5 * kFieldsInBlock, "kept_device", is_object);
  visit(state.undo, 6 * kFieldsInBlock, "undo", is_object);
  visit(state.bridge_loads, 3 * kFieldsInBlock, "bridge_load", is_a(ObjectClass::Bridge));
  const auto was_spawned = [](const World&, EntityId id) { return is_spawned(id); };
  visit(state.spawned.projectiles, 10 * kFieldsInBlock, "projectile", was_spawned);
  visit(state.spawned.blasts, 11 * kFieldsInBlock, "blast", was_spawned);
  visit(state.spawned.outcrops, 12 * kFieldsInBlock, "outcrop", was_spawned);
  const auto is_enemy_or_ally = [&](const World& world, EntityId id) {
    return is_a(ObjectClass::Enemy)(world, id) || is_a(ObjectClass::Ally)(world, id);
  };
  visit(state.enemies, 7 * kFieldsInBlock, "enemy", is_enemy_or_ally);
  visit(state.sleeping_enemies, 8 * kFieldsInBlock, "sleeping_enemy", is_enemy_or_ally);

  visit(state.times, 13 * kFieldsInBlock, "time", is_a(ObjectClass::District));
  visit(state.walked, 14 * kFieldsInBlock, "walked", is_street);
  visit(state.figures, 15 * kFieldsInBlock, "figure", is_a(ObjectClass::Figure));
}

// Calls visit(entity, component, its first field number, its name).
void for_each_fixed_component(auto& state, auto&& visit) {
  visit(kRoomEntity, state.progress, 0, "progress");
  visit(kRoomEntity, state.rules, 0, "rules");
  visit(kRoomEntity, state.story, 0, "story");
  visit(kRoomEntity, state.spawned.counts, 0, "spawned");
  for (Seat seat = 0; seat < kSeats; ++seat) {
    visit(runner_entity(seat), state.runners[seat], 0, "runner");
  }
  visit(kLinkEntity, state.link, 0, "link");
}

template <typename T>
constexpr bool is_shared(const T& table) {
  return requires { table.shares_rows_with(table); };
}

// Calls visit(fact, name) for every value, zero or not.
void for_each_fact(const State& state, auto&& visit, FactPart part = FactPart::Whole) {
  const auto visit_component = [&](EntityId id, const auto& component, int first,
                                   const char* name) {
    for_each_value(component, first, Name{name},
                   [&](int number, const Name& full_name, const auto& value, Range) {
                     visit(Fact{id, static_cast<FieldNumber>(number), encode(value)}, full_name);
                   });
  };
  if (part != FactPart::Asleep) for_each_fixed_component(state, visit_component);
  for_each_table(state, [&](const auto& table, int first, const char* name, auto&&) {
    if (part == (is_shared(table) ? FactPart::Awake : FactPart::Asleep)) return;
    for (const auto& row : table) visit_component(row.id, row.value, first, name);
  });
}

bool store(const World& world, State& state, Fact fact) {
  bool stored = false;
  const auto store_in = [&](EntityId id, auto& component, int first, const char* name) {
    if (id != fact.entity) return;
    for_each_value(
        component, first, Name{name}, [&](int number, const Name&, auto& value, Range range) {
          if (number != fact.field) return;
          stored =
              fact.value >= range.least && fact.value <= range.most && decode(fact.value, value);
        });
  };
  for_each_fixed_component(state, store_in);
  for_each_table(state, [&](auto& table, int first, const char* name, auto&& may_hold) {
    if (fact.field >= first && fact.field < first + kFieldsInBlock &&
        may_hold(world, fact.entity)) {
      store_in(fact.entity, table[fact.entity], first, name);
    }
  });
  return stored;
}

bool refers_only_to(const World& world, const State& state) {
  const auto is_checkpoint = [&](EntityId id) {
    const Object* object = world.find_object(id);
    return object != nullptr && object->kind == ObjectClass::Checkpoint;
  };
  const auto is_on_a_street = [&](const auto& row) {
    return row.value.body.street < world.streets().size();
  };
  const auto is_sound = [&](const Runner& runner) {
    return runner.body.street < world.streets().size() && is_checkpoint(runner.checkpoint);
  };
  const auto is_none_or = [&](EntityId id, ObjectClass kind) {
    const Object* object = world.find_object(id);
    return id == kNoEntity || (object != nullptr && object->kind == kind);
  };
  return is_checkpoint(state.progress.checkpoint) &&
         is_none_or(state.story.district, ObjectClass::District) &&
         is_none_or(state.story.ending, ObjectClass::Ending) &&
         state.runners[0].role != state.runners[1].role &&
         state.spawned.fits(world.streets().size()) &&
         std::ranges::all_of(state.runners, is_sound) &&
         std::ranges::all_of(state.enemies, is_on_a_street) &&
         std::ranges::all_of(state.sleeping_enemies, is_on_a_street) &&
         std::ranges::all_of(state.crates, is_on_a_street) &&
         std::ranges::all_of(state.parked, is_on_a_street);
}

std::int32_t value_at(const Facts& facts, std::uint64_t key) {
  const auto found = std::ranges::lower_bound(facts, key, {}, &Fact::key);
  return found != facts.end() && found->key() == key ? found->value : 0;
}

}  // namespace

bool is_asleep(Fact fact) {
  static const State empty;
  bool sleeps = false;
  for_each_table(empty, [&](const auto& table, int first, const char*, auto&&) {
    if (fact.field / kFieldsInBlock == first / kFieldsInBlock && is_shared(table)) sleeps = true;
  });
  return sleeps && fact.entity >= kFirstStreetEntity;
}

bool share_what_sleeps(const State& a, const State& b) {
  bool share = true;
  for_each_table(a, [&](const auto& table, int first, const char*, auto&&) {
    for_each_table(b, [&](const auto& twin, int twin_first, const char*, auto&&) {
      if constexpr (requires { table.shares_rows_with(twin); }) {
        share = share && (first != twin_first || table.shares_rows_with(twin));
      }
    });
  });
  return share;
}

void list_facts(const State& state, Facts& facts, FactPart part) {
  facts.clear();
  const auto add = [&](Fact fact, const Name&) {
    if (fact.value != 0) facts.push_back(fact);
  };
  for_each_fact(state, add, part);
  // Unlike a pointer to the member, this is inlined.
  const auto key = [](const Fact& fact) { return fact.key(); };
  if (!std::ranges::is_sorted(facts, {}, key)) std::ranges::sort(facts, {}, key);
}

Facts facts_of(const State& state) {
  Facts facts;
  list_facts(state, facts);
  return facts;
}

Result<State> state_from(const World& world, Tick tick, std::span<const Fact> facts) {
  State state{.tick = tick};
  for (const Fact& fact : facts) {
    if (!store(world, state, fact)) {
      return fail("entity " + std::to_string(fact.entity) + " cannot have " +
                  std::to_string(fact.value) + " in field " + std::to_string(fact.field));
    }
  }
  if (!refers_only_to(world, state)) return fail("the state does not fit its world");
  return state;
}

void drop_unknown_facts(const World& world, Facts& facts) {
  State scratch;
  std::erase_if(facts, [&](Fact fact) { return !store(world, scratch, fact); });
}

std::uint64_t hash_of(std::span<const Fact> facts) {
  std::uint64_t sum = 0;
  for (const Fact& fact : facts) {
    sum += scramble(scramble(fact.key()) + static_cast<std::uint32_t>(fact.value));
  }
  return sum;
}

std::uint64_t hash_of(const State& state) {
  std::uint64_t sum = 0;
  for_each_fact(state, [&](Fact fact, const Name&) {
    if (fact.value != 0) sum += hash_of({&fact, 1});
  });
  return sum;
}

std::optional<std::string> first_difference(const State& a, const State& b) {
  const std::string tick = "tick " + std::to_string(a.tick);
  if (a.tick != b.tick) return tick + " against tick " + std::to_string(b.tick);
  const Facts facts_a = facts_of(a);
  const Facts facts_b = facts_of(b);
  if (facts_a == facts_b) return std::nullopt;

  std::optional<std::string> difference;
  for (const State* state : {&a, &b}) {
    for_each_fact(*state, [&](Fact fact, const Name& name) {
      const std::int32_t in_a = value_at(facts_a, fact.key());
      const std::int32_t in_b = value_at(facts_b, fact.key());
      if (difference || in_a == in_b) return;
      difference = tick + ", entity " + std::to_string(fact.entity) + ", " + name.whole() + ": " +
                   std::to_string(in_a) + " against " + std::to_string(in_b);
    });
  }
  return difference;
}

}  // namespace handfast
