#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/time.hpp"
#include "common/level/ids.hpp"

namespace handfast {

// Replays store these numbers: only ever add to the end of either group.
enum class EventKind : std::uint8_t {
  // A runner's. What takes both runners is the lead's.
  Jumped,
  Landed,
  Fell,  // out of the world, or out of health
  Respawned,
  ReachedCheckpoint,
  Reached,  // hands began to stretch towards each other
  Clasped,
  TriedCatch,  // offered a hand in the air, near a partner who offered theirs
  Caught,      // with Clasped, when the reach began in the air
  LetGo,
  WoundUp,
  Threw,
  Leapt,
  Hauled,
  Lifted,
  Slung,
  Flung,  // from a swing
  WallJumped,
  GrabbedLedge,
  Mantled,
  Hurt,
  // Ways between streets.
  Turned,  // into an alley
  PassedGate,
  Dropped,  // to a street below

  // Potions and shots.
  TookAim,
  ThrewPotion,
  Kicked,
  CycledPotion,
  OfferedTrade,
  Traded,  // the new alchemist's

  // Enemies.
  Downed,
  BeganReviving,  // the helper's
  Revived,

  // Asked for by a player.
  AskedToRestart,
  Restarted,
  Returned,  // to the partner
  Marked,
  CountedDown,
  // Lanterns.
  TookLantern,
  GaveUpLantern,

  // An object's.
  CrateLanded = 64,
  CrateRecalled,
  SwitchedOn,
  SwitchedOff,
  Broke,  // a tree or a bridge
  // Potions and shots.
  FireSplashed,
  StoneSplashed,
  BurstPotion,  // a shot's, in the air; the potion splashes too
  Ricocheted,
  ShotSpent,
  StoneGrew,
  StoneCracked,
  StoneCrumbled,
  CaughtFire,  // a thicket, a tree or a rope

  // Enemies.
  EnemyTurned,
  EnemyWoundUp,
  EnemyStruck,
  EnemyOpened,  // its blow missed, and its weak point is bare
  EnemyHurt,    // these four are a hitbox's responses, placed where the hit came
  EnemyHitWeakPoint,
  EnemyDeflected,
  EnemyAbsorbed,
  EnemyBeaten,
  AllyGreeted,
  AllyCranked,
  // The story. A trigger, a hint, a keepsake and an ending are SwitchedOn.
  LineBegan,
  EnteredDistrict,
  FigureAppeared,
  FigureFled,   // each time that she sets off
  FigureFaded,  // she began to
  // The city's works. A ledge of light and a siding are SwitchedOn and SwitchedOff.
  WallMoved,  // it began to
  WallStopped,
  Diverted,  // a platform, to its siding or back to its own track

};
constexpr std::size_t kRunnerEventKinds = static_cast<std::size_t>(EventKind::GaveUpLantern) + 1;

// (entity, kind, counter) is its identity: a rollback may move an event, but never renames it.
struct Event {
  EntityId entity = kNoEntity;
  EventKind kind{};
  std::uint32_t counter = 0;
  Tick tick = kNever;
  Place place;

  constexpr bool operator==(const Event&) const = default;
};

using Events = std::vector<Event>;

}  // namespace handfast
