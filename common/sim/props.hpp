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
  Tick left_at = kNever;  // when the light left a ledge, or the runners a hint
  bool diverted = false;  // a platform's trip is by its siding

  static constexpr void fields(auto&& visit) {
    visit(0, "on", &Device::on, kAnyFlag);
    visit(1, "since", &Device::since, kAnyTick);
    visit(2, "run", &Device::run, kAnyTick);
    visit(3, "broke_at", &Device::broke_at, kAnyTick);
    visit(4, "events", &Device::events, kAnyNumber);
    visit(5, "left_at", &Device::left_at, kAnyTick);
    visit(6, "diverted", &Device::diverted, kAnyFlag);
  }
};
static_assert(lists_every_member<Device>());

// What lasts of a Device, with no moments in it.
struct DeviceSetting {
  bool on = false;
  bool broken = false;
  Ticks run = 0;  // how far a platform has travelled
  bool diverted = false;

  constexpr bool operator==(const DeviceSetting&) const = default;

  static constexpr void fields(auto&& visit) {
    visit(0, "on", &DeviceSetting::on, kAnyFlag);
    visit(1, "broken", &DeviceSetting::broken, kAnyFlag);
    visit(2, "run", &DeviceSetting::run, kAnyTick);
    visit(3, "diverted", &DeviceSetting::diverted, kAnyFlag);
  }
};
static_assert(lists_every_member<DeviceSetting>());

// What restarting a section does to a global object. A section is named by its checkpoint.
struct Undo {
  EntityId first_section = kNoEntity;  // that ever changed it: back to as it was placed
  EntityId section = kNoEntity;        // the last that changed it: back to what follows
  StreetId street = 0;
  Vec2 position;
  DeviceSetting setting;

  static constexpr void fields(auto&& visit) {
    visit(0, "first_section", &Undo::first_section, kAnyEntity);
    visit(1, "section", &Undo::section, kAnyEntity);
    visit(2, "street", &Undo::street, up_to(kMaxStreets - 1));
    visit(3, "position", &Undo::position, kAnyPosition);
    visit(5, "setting", &Undo::setting);
  }
};
static_assert(lists_every_member<Undo>());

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
