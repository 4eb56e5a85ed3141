#pragma once

#include <cstdint>

#include "common/base/time.hpp"
#include "common/sim/body.hpp"
#include "common/sim/runner.hpp"

namespace handfast {

enum class Act : std::uint8_t {
  Roaming,  // going about by its gait
  Turning,
  WindingUp,  // its deed has been announced, and its aim is locked
  Striking,
  Recovering,
  Open,         // its blow has missed and stuck, which bares its weak point
  Approaching,  // an ally, on the way to a bridge
  Working,
  Beaten,
};

// An enemy or an ally. Its kind is its object's; whether it is beaten outlives it, in its Device.
struct Enemy {
  static constexpr Fixed kMostWounds = 1000_fx;

  Body body;
  std::int8_t facing = 0;  // -1 or 1
  Act act = Act::Roaming;
  Tick act_since = kNever;
  Role quarry = Role::Alchemist;  // whom its last deed was aimed at
  Vec2 aim;                       // from its feet to theirs, when it wound up
  bool dodged = false;            // the quarry has moved of their own will since
  bool landed = false;            // the blow has met a runner
  Fixed wounds;
  Tick hurt_at = kNever;
  Tick parried_at = kNever;
  Tick scorched_at = kNever;  // when a damage effect last reached it
  std::uint32_t events = 0;

  static constexpr void fields(auto&& visit) {
    visit(0, "body", &Enemy::body);
    visit(10, "facing", &Enemy::facing, kAnySide);
    visit(11, "act", &Enemy::act, up_to(Act::Beaten));
    visit(12, "act_since", &Enemy::act_since, kAnyTick);
    visit(13, "quarry", &Enemy::quarry, up_to(Role::Striker));
    visit(14, "aim", &Enemy::aim, kAnyOffset);
    visit(16, "dodged", &Enemy::dodged, kAnyFlag);
    visit(17, "landed", &Enemy::landed, kAnyFlag);
    visit(18, "wounds", &Enemy::wounds, up_to(kMostWounds.raw));
    visit(19, "hurt_at", &Enemy::hurt_at, kAnyTick);
    visit(20, "parried_at", &Enemy::parried_at, kAnyTick);
    visit(21, "scorched_at", &Enemy::scorched_at, kAnyTick);
    visit(22, "events", &Enemy::events, kAnyNumber);
  }
};
static_assert(lists_every_member<Enemy>());

}  // namespace handfast
