#pragma once

#include "client/bot/route.hpp"

namespace handfast {

constexpr Ticks kCueLead = 30;

enum class ChangeOfMind : std::uint8_t { None, LetGo, TurnAway };

// One attempt of a drill. It depends only on the seed and its number, never on the link, so it can
// be matched with the same attempt without lag. Times count from its start.
struct Attempt {
  Script script;
  Fixed closest;      // that the hands would come if neither were offered, as a share of reach
  Ticks contact = 0;  // when they first come within reach or, if they never do, are closest
  ChangeOfMind change = ChangeOfMind::None;
  Role waverer = Role::Alchemist;
  Ticks changes_at = 0;

  [[nodiscard]] Ticks cue() const { return contact - std::min(contact, kCueLead); }
};

// Attempt n takes the ticks from n periods to n + 1. The first is 1, which leaves time to join.
Attempt plan_attempt(const Route& drill, const World& world, Rules rules, std::uint64_t seed,
                     std::uint32_t number);

std::unique_ptr<Pilot> make_drill_pilot(Route drill, std::uint64_t seed);

}  // namespace handfast
