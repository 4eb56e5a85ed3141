#pragma once

#include "common/base/time.hpp"
#include "common/level/classes.hpp"
#include "common/sim/body.hpp"

namespace handfast {

// A runner's last crossing by an alley, a gate or a drop. The picture rounds the corner from it.
// Its streets are as a server gave them: check one before looking it up.
struct Passage {
  Tick at = kNever;
  ObjectClass by{};
  StreetId from_street = 0;
  Vec2 from;
  StreetId to_street = 0;
  Vec2 to;
  Fixed speed;  // along the street, then

  static constexpr void fields(auto&& visit) {
    visit(0, "at", &Passage::at, kAnyTick);
    visit(1, "by", &Passage::by, up_to(ObjectClass::Drop));
    visit(2, "from_street", &Passage::from_street, up_to(kMaxStreets - 1));
    visit(3, "from", &Passage::from, kAnyPosition);
    visit(5, "to_street", &Passage::to_street, up_to(kMaxStreets - 1));
    visit(6, "to", &Passage::to, kAnyPosition);
    visit(8, "speed", &Passage::speed, kAnyVelocity);
  }
};
static_assert(lists_every_member<Passage>());

}  // namespace handfast
