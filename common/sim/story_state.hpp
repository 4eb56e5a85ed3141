#pragma once

#include <cstdint>

#include "common/base/time.hpp"
#include "common/level/ids.hpp"
#include "common/sim/fields.hpp"

// How far a room has come with its story. sim/story.hpp and sim/figures.hpp read it.

namespace handfast {

struct Story {
  EntityId district = kNoEntity;  // one of World::districts(): that of the pair's checkpoint
  Tick entered_at = kNever;
  Tick timed_since = kNever;    // while the district's clock runs
  Tick advanced_at = kNever;    // the last progress, from which hints count
  bool finished = false;        // ever, in this room or its save
  EntityId ending = kNoEntity;  // that the runners have come to since the room began or restarted
  Tick ended_at = kNever;
  std::uint32_t events = 0;

  static constexpr void fields(auto&& visit) {
    visit(32, "district", &Story::district, kAnyEntity);
    visit(33, "entered_at", &Story::entered_at, kAnyTick);
    visit(34, "timed_since", &Story::timed_since, kAnyTick);
    visit(35, "advanced_at", &Story::advanced_at, kAnyTick);
    visit(36, "finished", &Story::finished, kAnyFlag);
    visit(37, "ending", &Story::ending, kAnyEntity);
    visit(38, "ended_at", &Story::ended_at, kAnyTick);
    visit(39, "events", &Story::events, kAnyNumber);
  }
};
static_assert(lists_every_member<Story>());

struct DistrictTime {
  Ticks ticks = 0;
  bool is_done = false;  // the pair has gone on to a later district, or to the ending

  constexpr bool operator==(const DistrictTime&) const = default;

  static constexpr void fields(auto&& visit) {
    visit(0, "ticks", &DistrictTime::ticks, kAnyTick);
    visit(1, "is_done", &DistrictTime::is_done, kAnyFlag);
  }
};
static_assert(lists_every_member<DistrictTime>());

struct WalkedStreet {
  bool walked = false;

  static constexpr void fields(auto&& visit) {
    visit(0, "walked", &WalkedStreet::walked, kAnyFlag);
  }
};
static_assert(lists_every_member<WalkedStreet>());

enum class FigurePhase : std::uint8_t { Unseen, Waiting, Running, Fading };

// A figure who has appeared. Once she has gone, her Device is on.
struct FigureRun {
  FigurePhase phase = FigurePhase::Unseen;
  Tick since = kNever;  // when the phase began
  Ticks run = 0;        // how long she had run by then
  Tick appeared_at = kNever;

  static constexpr void fields(auto&& visit) {
    visit(0, "phase", &FigureRun::phase, up_to(FigurePhase::Fading));
    visit(1, "since", &FigureRun::since, kAnyTick);
    visit(2, "run", &FigureRun::run, kAnyTick);
    visit(3, "appeared_at", &FigureRun::appeared_at, kAnyTick);
  }
};
static_assert(lists_every_member<FigureRun>());

}  // namespace handfast
