#pragma once

#include "common/base/time.hpp"
#include "common/sim/body.hpp"

namespace handfast {

// What a player has asked for, or pointed out. sim/signals.hpp says how long each stands.
struct Calls {
  Tick restart_at = kNever;
  Tick return_at = kNever;
  Tick marked_at = kNever;
  StreetId mark_street = 0;
  Vec2 mark;

  static constexpr void fields(auto&& visit) {
    visit(0, "restart_at", &Calls::restart_at, kAnyTick);
    visit(1, "return_at", &Calls::return_at, kAnyTick);
    visit(2, "marked_at", &Calls::marked_at, kAnyTick);
    visit(3, "mark_street", &Calls::mark_street, up_to(kMaxStreets - 1));
    visit(4, "mark", &Calls::mark, kAnyPosition);
  }
};
static_assert(lists_every_member<Calls>());

}  // namespace handfast
