#include "tests/testkit/names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "common/authoring/text.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast::test {
namespace {

std::size_t index_of(std::string_view name, std::span<const std::string_view> known,
                     const std::string& what) {
  const auto found = std::ranges::find(known, name);
  if (found != known.end() && !name.empty()) return static_cast<std::size_t>(found - known.begin());
  throw testkit::Failure{"there is no " + what + " named " + authoring::quote(name) +
                         authoring::nearest_hint(name, known)};
}

}  // namespace

// Other people's tests spell these out, so none may change.
std::string_view event_name(EventKind kind) {
  switch (kind) {
    case EventKind::Jumped: return "jumped";
    case EventKind::Landed: return "landed";
    case EventKind::Fell: return "fell";
    case EventKind::Respawned: return "respawned";
    case EventKind::ReachedCheckpoint: return "reached_checkpoint";
    case EventKind::Reached: return "reached";
    case EventKind::Clasped: return "clasped";
    case EventKind::TriedCatch: return "tried_catch";
    case EventKind::Caught: return "caught";
    case EventKind::LetGo: return "let_go";
    case EventKind::WoundUp: return "wound_up";
    case EventKind::Threw: return "threw";
    case EventKind::Leapt: return "leapt";
    case EventKind::Hauled: return "hauled";
    case EventKind::Lifted: return "lifted";
    case EventKind::Slung: return "slung";
    case EventKind::Flung: return "flung";
    case EventKind::WallJumped: return "wall_jumped";
    case EventKind::GrabbedLedge: return "grabbed_ledge";
    case EventKind::Mantled: return "mantled";
    case EventKind::Hurt: return "hurt";
    case EventKind::Turned: return "turned";
    case EventKind::PassedGate: return "passed_gate";
    case EventKind::Dropped: return "dropped";
    case EventKind::TookAim: return "took_aim";
    case EventKind::ThrewPotion: return "threw_potion";
    case EventKind::Kicked: return "kicked";
    case EventKind::CycledPotion: return "cycled_potion";
    case EventKind::OfferedTrade: return "offered_trade";
    case EventKind::Traded: return "traded";
    case EventKind::Downed: return "downed";
    case EventKind::BeganReviving: return "began_reviving";
    case EventKind::Revived: return "revived";
    case EventKind::AskedToRestart: return "asked_to_restart";
    case EventKind::Restarted: return "restarted";
    case EventKind::Returned: return "returned";
    case EventKind::Marked: return "marked";
    case EventKind::CountedDown: return "counted_down";
    case EventKind::CrateLanded: return "crate_landed";
    case EventKind::CrateRecalled: return "crate_recalled";
    case EventKind::SwitchedOn: return "switched_on";
    case EventKind::SwitchedOff: return "switched_off";
    case EventKind::Broke: return "broke";
    case EventKind::FireSplashed: return "fire_splashed";
    case EventKind::StoneSplashed: return "stone_splashed";
    case EventKind::BurstPotion: return "burst_potion";
    case EventKind::Ricocheted: return "ricocheted";
    case EventKind::ShotSpent: return "shot_spent";
    case EventKind::StoneGrew: return "stone_grew";
    case EventKind::StoneCracked: return "stone_cracked";
    case EventKind::StoneCrumbled: return "stone_crumbled";
    case EventKind::CaughtFire: return "caught_fire";
    case EventKind::EnemyTurned: return "enemy_turned";
    case EventKind::EnemyWoundUp: return "enemy_wound_up";
    case EventKind::EnemyStruck: return "enemy_struck";
    case EventKind::EnemyOpened: return "enemy_opened";
    case EventKind::EnemyHurt: return "enemy_hurt";
    case EventKind::EnemyHitWeakPoint: return "enemy_hit_weak_point";
    case EventKind::EnemyDeflected: return "enemy_deflected";
    case EventKind::EnemyAbsorbed: return "enemy_absorbed";
    case EventKind::EnemyBeaten: return "enemy_beaten";
    case EventKind::AllyGreeted: return "ally_greeted";
    case EventKind::AllyCranked: return "ally_cranked";
    case EventKind::TookLantern: return "took_lantern";
    case EventKind::GaveUpLantern: return "gave_up_lantern";
    case EventKind::LineBegan: return "line_began";
    case EventKind::EnteredDistrict: return "entered_district";
    case EventKind::FigureAppeared: return "figure_appeared";
    case EventKind::FigureFled: return "figure_fled";
    case EventKind::FigureFaded: return "figure_faded";
    case EventKind::WallMoved: return "wall_moved";
    case EventKind::WallStopped: return "wall_stopped";
    case EventKind::Diverted: return "diverted";
  }
  return {};
}

EventKind event_named(std::string_view name) {
  std::vector<EventKind> kinds;
  std::vector<std::string_view> names;
  for (unsigned number = 0; number <= UINT8_MAX; ++number) {
    const auto kind = static_cast<EventKind>(number);
    if (event_name(kind).empty()) continue;
    kinds.push_back(kind);
    names.push_back(event_name(kind));
  }
  return kinds[index_of(name, names, "event")];
}

Command command_named(std::string_view name) {
  // In the order of Command, after None.
  constexpr std::array<std::string_view, static_cast<std::size_t>(kLastCommand)> kNames{
      "respawn", "restart_section", "return_to_partner", "trade_roles", "cycle_potion",
      "mark",    "count_down"};
  static_assert(!kNames.back().empty());
  return static_cast<Command>(index_of(name, kNames, "command") + 1);
}

Seat seat_numbered(int number) {
  if (number == 1 || number == 2) return static_cast<Seat>(number - 1);
  throw testkit::Failure{"seats are 1 and 2, not " + std::to_string(number)};
}

Route route_of_lines(const World& world, const std::string& lines, const std::string& source) {
  const std::string start = "\nstart: \"" + world.object(world.start()).name + '"';
  Route route = or_fail(parse_route(lines + start, source));
  or_fail(check_route(route, world));
  return route;
}

}  // namespace handfast::test
