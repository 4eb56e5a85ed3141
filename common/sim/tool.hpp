#pragma once

#include <cstdint>

#include "common/base/time.hpp"
#include "common/sim/fields.hpp"

namespace handfast {

enum class Potion : std::uint8_t { Fire, Stone };
constexpr Potion kLastPotion = Potion::Stone;

// What a runner does with potions or shots.
struct Tool {
  Potion potion = Potion::Fire;  // the one chosen, which a striker keeps for when they trade back
  Tick aiming_since = kNever;
  Tick sent_at = kNever;           // the last potion or shot
  Tick trade_offered_at = kNever;  // until the offer is taken up or lapses

  [[nodiscard]] constexpr bool is_aiming() const { return aiming_since != kNever; }
  [[nodiscard]] constexpr bool offers_trade() const { return trade_offered_at != kNever; }

  static constexpr void fields(auto&& visit) {
    visit(0, "potion", &Tool::potion, up_to(kLastPotion));
    visit(1, "aiming_since", &Tool::aiming_since, kAnyTick);
    visit(2, "sent_at", &Tool::sent_at, kAnyTick);
    visit(3, "trade_offered_at", &Tool::trade_offered_at, kAnyTick);
  }
};
static_assert(lists_every_member<Tool>());

}  // namespace handfast
