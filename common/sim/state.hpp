#pragma once

#include <array>

#include "common/sim/enemy.hpp"
#include "common/sim/link.hpp"
#include "common/sim/props.hpp"
#include "common/sim/runner.hpp"
#include "common/sim/shared_table.hpp"
#include "common/sim/spawned.hpp"
#include "common/sim/story_state.hpp"
#include "common/sim/table.hpp"

namespace handfast {

struct Progress {
  EntityId checkpoint = kNoEntity;  // the last one that both runners reached
  std::uint32_t sections = 0;       // how often that has changed
  Tick restarted_at = kNever;
  bool helped = false;  // more than legs has been used since the runners were last side by side
  Tick go_at = kNever;  // the end of the countdown

  static constexpr void fields(auto&& visit) {
    visit(1, "checkpoint", &Progress::checkpoint, kAnyEntity);
    visit(2, "sections", &Progress::sections, kAnyNumber);
    visit(3, "restarted_at", &Progress::restarted_at, kAnyTick);
    visit(4, "helped", &Progress::helped, kAnyFlag);
    visit(5, "go_at", &Progress::go_at, kAnyTick);
  }
};
static_assert(lists_every_member<Progress>());

// Set when a room is made. Only the lab changes them, to show what the usual ones buy.
struct Rules {
  bool unannounced = false;  // paired moves have no wind-up

  static constexpr void fields(auto&& visit) {
    visit(16, "unannounced", &Rules::unannounced, kAnyFlag);
  }
};
static_assert(lists_every_member<Rules>());

struct AwakeStreet {
  Tick woke_at = kNever;
  Tick deserted_at = kNever;

  static constexpr void fields(auto&& visit) {
    visit(1, "woke_at", &AwakeStreet::woke_at, kAnyTick);
    visit(2, "deserted_at", &AwakeStreet::deserted_at, kAnyTick);
  }
};
static_assert(lists_every_member<AwakeStreet>());

// Everything in a room that can change. Only step() changes it.
struct State {
  Tick tick = kNever;  // the last one run
  Progress progress;
  Rules rules;
  std::array<Runner, kSeats> runners;
  Link link;
  Table<AwakeStreet> awake;   // by kFirstStreetEntity + StreetId
  Table<Crate> crates;        // in awake streets
  SharedTable<Crate> parked;  // global crates at rest in sleeping streets
  KeptTable<Device> devices;
  SharedTable<Undo> undo;
  Table<BridgeLoad> bridge_loads;
  Spawned spawned;
  Table<Enemy> enemies;                 // and allies, in awake streets
  SharedTable<Enemy> sleeping_enemies;  // global ones in sleeping streets
  Story story;
  SharedTable<DistrictTime> times;   // up to Story::timed_since
  SharedTable<WalkedStreet> walked;  // by kFirstStreetEntity + StreetId
  Table<FigureRun> figures;          // in awake streets

  [[nodiscard]] Seat seat_of(Role role) const { return runners[0].role == role ? 0 : 1; }
  [[nodiscard]] const Runner& runner(Role role) const { return runners[seat_of(role)]; }
  [[nodiscard]] Runner& runner(Role role) { return runners[seat_of(role)]; }
  [[nodiscard]] bool is_awake(StreetId street) const {
    return awake.find(kFirstStreetEntity + street) != nullptr;
  }
  // How often either runner has had this event.
  [[nodiscard]] std::uint32_t count(EventKind kind) const {
    return runners[0].count(kind) + runners[1].count(kind);
  }
};

}  // namespace handfast
