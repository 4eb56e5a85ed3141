#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// One value of a state. Snapshots, replays and hashes know a state only as facts.
struct Fact {
  EntityId entity = kNoEntity;
  FieldNumber field = 0;
  std::int32_t value = 0;

  // Their order.
  [[nodiscard]] constexpr std::uint64_t key() const { return std::uint64_t{entity} << 16U | field; }

  constexpr bool operator==(const Fact&) const = default;
};

// Every value that is not zero, by entity and then field. The tick is not among them.
using Facts = std::vector<Fact>;

// What is asleep is whatever a SharedTable holds.
enum class FactPart : std::uint8_t { Whole, Awake, Asleep };
bool is_asleep(Fact fact);
bool share_what_sleeps(const State& a, const State& b);

// Replaces the contents of `facts`, reusing its memory.
void list_facts(const State& state, Facts& facts, FactPart part = FactPart::Whole);
Facts facts_of(const State& state);

// Refuses an unknown field, a value out of range, and a reference to what the world lacks.
[[nodiscard]] Result<State> state_from(const World& world, Tick tick, std::span<const Fact> facts);

// Drops the facts that today's state has no place for, as an old replay may hold.
void drop_unknown_facts(const World& world, Facts& facts);

// The wrapping sum of scramble(scramble(key) + the value's 32 bits).
std::uint64_t hash_of(std::span<const Fact> facts);
std::uint64_t hash_of(const State& state);

// Such as "tick 90, entity 2, runner.body.position.x: 65536 against 65540".
std::optional<std::string> first_difference(const State& a, const State& b);

}  // namespace handfast
