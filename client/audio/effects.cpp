#include "client/audio/effects.hpp"

#include <array>
#include <cstddef>

namespace handfast::audio {
namespace {

constexpr Effect noise(std::string_view name) { return {name}; }
constexpr Effect note(std::string_view name) { return {name, true}; }
constexpr Effect call(std::string_view name) { return {name, true, true}; }

Effect switched(ObjectClass source, bool on) {
  switch (source) {
    case ObjectClass::Door: return noise(on ? "door_open" : "door_close");
    case ObjectClass::Platform: return noise("platform");
    case ObjectClass::Bridge: return noise("rope_run");
    case ObjectClass::Lever: return noise("lever");
    case ObjectClass::Winch: return noise("ratchet");
    case ObjectClass::Plate: return noise(on ? "plate_down" : "plate_up");
    case ObjectClass::Timer: return note(on ? "timer_on" : "timer_off");
    case ObjectClass::Target: return note(on ? "target" : "timer_off");
    case ObjectClass::Flag: return on ? note("solved") : Effect{};
    case ObjectClass::Hint: return on ? call("hint") : Effect{};
    case ObjectClass::Keepsake: return on ? call("keepsake") : Effect{};
    case ObjectClass::Ending: return on ? call("ending") : Effect{};
    case ObjectClass::LightLedge: return note(on ? "ledge_forms" : "ledge_fades");
    case ObjectClass::Siding: return noise("ratchet");
    default: return {};
  }
}

}  // namespace

Effect effect_of(EventKind kind, ObjectClass source) {
  using enum EventKind;
  switch (kind) {
    case Jumped: return noise("jump");
    case Landed: return noise("land");
    case Fell: return call("fall");
    case Respawned:
    case Returned: return note("appear");
    case ReachedCheckpoint: return note("checkpoint");
    case Reached:
    case TriedCatch: return noise("reach");
    case Clasped: return note("clasp");
    case Caught: return note("catch");
    case LetGo: return noise("let_go");
    case WoundUp: return noise("wind_up");
    case Threw:
    case Flung: return noise("throw");
    case Slung: return noise("sling");
    case Leapt: return note("leap");
    case Hauled:
    case Lifted: return noise("haul");
    case WallJumped: return noise("wall_jump");
    case GrabbedLedge: return noise("grab");
    case Mantled: return noise("mantle");
    case Hurt: return noise("hurt");

    case Turned: return note("turn");
    case PassedGate: return note("gate");
    case Dropped: return noise("drop");

    case TookAim: return noise("aim");
    case ThrewPotion: return noise("lob");
    case Kicked: return noise("kick");
    case CycledPotion: return note("clink");
    case OfferedTrade:
    case AskedToRestart: return call("ask");
    case Traded: return note("trade");

    case Downed: return call("downed");
    case BeganReviving: return note("reviving");
    case Revived: return note("revived");

    case Restarted: return call("restart");
    case Marked: return call("mark");
    case CountedDown: return {};  // each number sounds as it comes up

    case CrateLanded: return noise("crate");
    case CrateRecalled: return note("appear");
    case SwitchedOn: return switched(source, true);
    case SwitchedOff: return switched(source, false);
    case Broke: return noise(source == ObjectClass::Bridge ? "rope_snap" : "timber");

    case FireSplashed: return noise("fire");
    case StoneSplashed: return noise("splash");
    case BurstPotion: return noise("burst");
    case Ricocheted: return noise("ricochet");
    case ShotSpent: return noise("fizzle");
    case StoneGrew: return noise("stone_grow");
    case StoneCracked: return noise("stone_crack");
    case StoneCrumbled: return noise("stone_crumble");
    case CaughtFire: return noise("burn");

    case EnemyTurned: return noise("enemy_turn");
    case EnemyWoundUp: return note("warning");
    case EnemyStruck: return noise("blow");
    case EnemyOpened: return noise("stuck");
    case EnemyHurt: return noise("enemy_hurt");
    case EnemyHitWeakPoint: return note("weak_point");
    case EnemyDeflected: return noise("deflect");
    case EnemyAbsorbed: return noise("absorb");
    case EnemyBeaten: return note("beaten");
    case AllyGreeted: return note("greeting");
    case AllyCranked: return noise("ratchet");

    case TookLantern: return note("light_given");
    case GaveUpLantern: return note("light_taken");
    case LineBegan: return call("line");
    case EnteredDistrict: return call("district");
    case FigureAppeared: return note("figure_appears");
    case FigureFled: return note("figure_flees");
    case FigureFaded: return note("figure_fades");
    case WallMoved: return noise("wall_grinds");
    case WallStopped: return noise("wall_settles");
    case Diverted: return noise("points");
  }
  return {};  // a newer replay's
}

Tread tread_of(const Runner& runner) {
  constexpr std::array<std::string_view, 4> kSteps{"step_stone", "step_grass", "step_sand",
                                                   "step_ice"};
  switch (runner.motion) {
    case Motion::Pushing:
    case Motion::Pulling: return {"scrape", 0.9F};
    case Motion::WallSliding: return {"slide", 0.7F};
    case Motion::OnLadder: return {"rung", 1};
    case Motion::Free:
      if (!runner.body.on_ground()) break;
      return {kSteps[static_cast<std::size_t>(runner.body.floor)], 2};
    default: break;
  }
  return {};
}

}  // namespace handfast::audio
