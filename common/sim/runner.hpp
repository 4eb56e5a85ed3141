#pragma once

#include <array>

#include "common/base/time.hpp"
#include "common/sim/body.hpp"
#include "common/sim/calls.hpp"
#include "common/sim/events.hpp"
#include "common/sim/input.hpp"
#include "common/sim/passage.hpp"
#include "common/sim/tool.hpp"

namespace handfast {

enum class Role : std::uint8_t { Alchemist, Striker };
constexpr Role other(Role role) {
  return role == Role::Alchemist ? Role::Striker : Role::Alchemist;
}

// What a runner's own body is doing. A link can override it.
enum class Motion : std::uint8_t {
  Free,    // standing, running, jumping or falling
  Flying,  // thrown or slung: it keeps its speed until it lands
  Fallen,  // unseen at their checkpoint, about to respawn
  Pushing,
  Pulling,
  Winding,  // holding a winch
  WallSliding,
  OnLedge,
  Mantling,
  OnLadder,
  Reeling,   // knocked back
  Downed,    // out of health, and waiting for the partner's hand
  Reviving,  // pulling a downed partner to their feet
};

struct Jump {
  Tick pressed_at = kNever;
  Tick left_ground_at = kNever;
  bool rising = false;  // from its own jump, which letting go of the button cuts short
  Vec2 boost;           // speed from a throw or a platform, which the next jump takes along
  Tick boost_at = kNever;
  Tick kicked_at = kNever;   // off a wall
  Tick dropped_at = kNever;  // through a floor
  Tick let_go_at = kNever;   // of a ledge or a ladder

  static constexpr void fields(auto&& visit) {
    visit(0, "pressed_at", &Jump::pressed_at, kAnyTick);
    visit(1, "left_ground_at", &Jump::left_ground_at, kAnyTick);
    visit(2, "rising", &Jump::rising, kAnyFlag);
    visit(3, "boost", &Jump::boost, kAnyVelocity);
    visit(5, "boost_at", &Jump::boost_at, kAnyTick);
    visit(6, "kicked_at", &Jump::kicked_at, kAnyTick);
    visit(7, "dropped_at", &Jump::dropped_at, kAnyTick);
    visit(8, "let_go_at", &Jump::let_go_at, kAnyTick);
  }
};
static_assert(lists_every_member<Jump>());

// Where a kneeling runner lowers a hand.
enum class Kneel : std::uint8_t { No, OverEdge, ThroughFloor };

struct Hand {
  bool offered = false;  // the stance, which outlasts its button
  Tick released_at = kNever;
  Kneel kneel = Kneel::No;
  bool tried_catch = false;  // since leaving the ground
  // The last few sticks, four bits each, in the slot of their tick. A linked pair reads the oldest.
  std::int32_t sticks_x = 0;
  std::int32_t sticks_y = 0;

  static constexpr void fields(auto&& visit) {
    visit(0, "offered", &Hand::offered, kAnyFlag);
    visit(1, "released_at", &Hand::released_at, kAnyTick);
    visit(2, "kneel", &Hand::kneel, up_to(Kneel::ThroughFloor));
    visit(3, "tried_catch", &Hand::tried_catch, kAnyFlag);
    visit(4, "sticks_x", &Hand::sticks_x, kAnyNumber);
    visit(5, "sticks_y", &Hand::sticks_y, kAnyNumber);
  }
};
static_assert(lists_every_member<Hand>());

struct Runner {
  Body body;
  Role role = Role::Alchemist;
  Presence presence = Presence::Empty;
  Input input;             // the last one applied
  std::int8_t facing = 0;  // -1 or 1
  Motion motion = Motion::Free;
  Tick motion_since = kNever;
  EntityId holding = kNoEntity;  // the crate, winch, ladder, post or ledge in its hands
  Vec2 climb;                    // the way still to go onto a ledge
  EntityId checkpoint = kNoEntity;
  std::uint8_t wounds = 0;
  Tick hurt_at = kNever;
  Passage passage;
  Calls calls;
  Jump jump;
  Hand hand;
  Tool tool;
  bool has_lantern = false;
  std::array<std::uint32_t, kRunnerEventKinds> tally{};  // how often each event has happened

  [[nodiscard]] constexpr std::uint32_t count(EventKind kind) const {
    return tally[static_cast<std::size_t>(kind)];
  }

  static constexpr void fields(auto&& visit) {
    visit(0, "body", &Runner::body);
    visit(10, "role", &Runner::role, up_to(Role::Striker));
    visit(11, "presence", &Runner::presence, up_to(Presence::Away));
    visit(12, "input", &Runner::input, kAnyNumber);
    visit(14, "facing", &Runner::facing, kAnySide);
    visit(15, "motion", &Runner::motion, up_to(Motion::Reviving));
    visit(16, "motion_since", &Runner::motion_since, kAnyTick);
    visit(17, "holding", &Runner::holding, kAnyEntity);
    visit(18, "climb", &Runner::climb, kAnyOffset);
    visit(20, "checkpoint", &Runner::checkpoint, kAnyEntity);
    visit(21, "wounds", &Runner::wounds, up_to(255));
    visit(22, "hurt_at", &Runner::hurt_at, kAnyTick);
    visit(23, "passage", &Runner::passage);
    visit(32, "jump", &Runner::jump);
    visit(48, "hand", &Runner::hand);
    visit(64, "tool", &Runner::tool);
    visit(96, "calls", &Runner::calls);
    visit(112, "has_lantern", &Runner::has_lantern, kAnyFlag);
    visit(128, "tally", &Runner::tally, kAnyNumber);
  }
};
static_assert(lists_every_member<Runner>());

}  // namespace handfast
