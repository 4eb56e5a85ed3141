#pragma once

#include <array>

#include "common/base/time.hpp"
#include "common/math/rope.hpp"
#include "common/sim/body.hpp"

namespace handfast {

struct Crate {
  Body body;
  Tick woke_at = kNever;  // never 0, so that the row shows on the wire
  std::uint32_t events = 0;

  static constexpr void fields(auto&& visit) {
    visit(0, "body", &Crate::body);
    visit(10, "woke_at", &Crate::woke_at, kAnyTick);
    visit(11, "events", &Crate::events, kAnyNumber);
  }
};
static_assert(lists_every_member<Crate>());

// A switch, or something that switches drive. All zeros is as it was placed.
struct Device {
  bool on = false;
  Tick since = kNever;  // when `on` last changed
  Ticks run = 0;        // how far a door, platform or bridge had travelled by then
  Tick broke_at = kNever;
  std::uint32_t events = 0;

  static constexpr void fields(auto&& visit) {
    visit(0, "on", &Device::on, kAnyFlag);
    visit(1, "since", &Device::since, kAnyTick);
    visit(2, "run", &Device::run, kAnyTick);
    visit(3, "broke_at", &Device::broke_at, kAnyTick);
    visit(4, "events", &Device::events, kAnyNumber);
  }
};
static_assert(lists_every_member<Device>());

// The weight that a rope bridge feels at each inner joint. Its shape follows from that.
struct BridgeLoad {
  static constexpr Fixed kHeaviest = 64_fx;

  std::array<Fixed, Rope::kMaxSegments - 1> weights{};

  static constexpr void fields(auto&& visit) {
    visit(0, "weights", &BridgeLoad::weights, up_to(kHeaviest.raw));
  }
};
static_assert(lists_every_member<BridgeLoad>());

}  // namespace handfast
