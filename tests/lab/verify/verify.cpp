#include "tests/lab/verify/verify.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "client/bot/route_recorder.hpp"
#include "common/os/files.hpp"
#include "common/sim/role_name.hpp"
#include "common/sim/step.hpp"
#include "tests/lab/trial.hpp"
#include "tests/lab/verify/legs.hpp"
#include "tests/lab/verify/solo_search.hpp"

namespace handfast {
namespace {

constexpr std::size_t kFootholdsShown = 8;
constexpr double kDrillSeconds = 30;

std::string seconds(std::uint64_t ticks) { return std::to_string(ticks / kTicksPerSecond) + " s"; }

class Verifier {
 public:
  Verifier(const Verification& wanted, const std::function<void(const Verdict&)>& tell)
      : wanted_{wanted}, world_{*wanted.world}, tell_{tell} {}

  void run() {
    for (const Route& route : wanted_.routes) check(route);
    for (const Street& street : world_.streets()) {
      for (const Object& object : street.objects) {
        if (object.kind == ObjectClass::Section && is_wanted(object.name)) search(object);
      }
    }
  }

 private:
  [[nodiscard]] bool is_wanted(const std::string& name) const {
    return wanted_.only.empty() || wanted_.only == name;
  }

  void judge(std::string subject, const Result<>& outcome, const std::string& if_passed) const {
    tell_({std::move(subject), outcome.has_value(), outcome ? if_passed : outcome.error().message});
  }

  void check(const Route& route) {
    const std::string subject = "route " + std::filesystem::path{route.source}.stem().string();
    if (const auto fits = check_route(route, world_); !fits) return judge(subject, fits, {});
    if (route.is_drill()) return play_on_link(subject, route);

    const Walkthrough walk =
        walk_through(world_, route, initial_state(world_, world_.find_object(route.start)->id));
    judge(subject, walk.outcome, "finished in " + seconds(walk.ticks) + " with no network");
    for (const State& state : walk.beginnings) arrivals_.emplace(state.progress.checkpoint, state);
    if (walk.outcome) play_on_link(subject, route);
    // Only a route in legs promises to work from a restart.
    if (route.legs.size() == 1 || wanted_.mischief_seeds == 0) return;
    const std::size_t sound_legs = walk.outcome ? route.legs.size() : walk.beginnings.size() - 1;
    const Route sound = legs_of(route, 0, sound_legs);
    for (std::size_t leg = 0; leg < sound_legs; ++leg) {
      if (!is_wanted(route.legs[leg].checkpoint)) continue;
      judge(subject + ", leg " + route.legs[leg].checkpoint,
            recovers(sound, leg, walk.beginnings[leg]),
            "finished after a save, and after random play and a restart");
    }
  }

  void play_on_link(const std::string& subject, const Route& route) const {
    for (int run = 0; run < wanted_.link_seeds && wanted_.only.empty(); ++run) {
      const std::uint64_t seed = wanted_.seed + static_cast<std::uint64_t>(run);
      auto [report, outcome] =
          run_trial({.world = wanted_.world,
                     .errand = {.route = route, .seed = seed},
                     .links = {wanted_.link, wanted_.link},
                     .seconds = route.is_drill() ? kDrillSeconds : time_allowed(route),
                     .room = {.opens_every_checkpoint = true}});
      if (outcome && report.counts.desyncs > 0) outcome = fail("there were desyncs");
      judge(subject + ", seed " + std::to_string(seed), outcome,
            "finished in " + seconds(report.ticks) + " on the link, with 0 desyncs and " +
                std::to_string(report.restarts) + " restarts");
    }
  }

  [[nodiscard]] Result<> recovers(const Route& route, std::size_t leg, const State& state) const {
    if (const auto saved = finish_after_save(world_, route, leg, state); !saved) {
      return fail("after a save, " + saved.error().message);
    }
    for (int run = 0; run < wanted_.mischief_seeds; ++run) {
      const std::uint64_t seed = wanted_.seed + static_cast<std::uint64_t>(run);
      const auto outcome = finish_after_mischief(world_, route, leg, state, seed * 1000 + leg);
      if (outcome) continue;
      return fail("after random play (seed " + std::to_string(seed) + ") and a restart, " +
                  outcome.error().message);
    }
    return {};
  }

  // With the flags and crates that a route brings there, if one does.
  [[nodiscard]] State opening_of(const Object& section) const {
    const EntityId checkpoint = section.subject;
    const auto arrival = arrivals_.find(checkpoint);
    return after_restart(
        world_, arrival != arrivals_.end() ? arrival->second : initial_state(world_, checkpoint));
  }

  void search(const Object& section) const {
    if (wanted_.search_seconds == 0) return;
    if (section.subject == kNoEntity) {
      return tell_({"section " + section.name, false, "its 'from' names no checkpoint"});
    }
    const bool is_control = section.flag(Property::Solo);
    SoloSearch search{.from = opening_of(section),
                      .street = section.street,
                      .goal = section.area,
                      .ticks = wanted_.search_seconds * kTicksPerSecond,
                      .seed = wanted_.seed};
    std::string efforts;
    for (const Role role : {Role::Alchemist, Role::Striker}) {
      const char* name = role_name(role);
      search.role = role;
      const SoloFinding finding = search_alone(world_, search);
      if (finding.route) {
        return tell_({"section " + section.name, is_control,
                      std::string{"the "} + name + " got there alone after " +
                          seconds(finding.ticks) + " of trying, by " + way_of(finding) +
                          kept(section, *finding.route)});
      }
      efforts += std::string{"; the "} + name + " found " + std::to_string(finding.places) +
                 " footholds, the nearest at " + name_of(finding.nearest);
    }
    tell_({"section " + section.name, !is_control,
           "neither got there alone in " + seconds(search.ticks) + efforts});
  }

  [[nodiscard]] std::string name_of(Place place) const {
    return world_.street(place.street).name + " " + std::to_string(place.position.x.floor()) + "," +
           std::to_string((place.position.y + 0.5_fx).floor());
  }

  [[nodiscard]] std::string way_of(const SoloFinding& finding) const {
    const std::size_t first =
        finding.footholds.size() - std::min(finding.footholds.size(), kFootholdsShown);
    std::string way = first > 0 ? "... " : "";
    for (std::size_t index = first; index < finding.footholds.size(); ++index) {
      way += (index > first ? " > " : "") + name_of(finding.footholds[index]);
    }
    return way;
  }

  [[nodiscard]] std::string kept(const Object& section, const std::string& route) const {
    if (!wanted_.keep) return {};
    std::string name = section.name;
    std::ranges::replace(name, '/', '_');
    const std::filesystem::path file = *wanted_.keep / (name + ".route");
    const auto written = os::write_text(file, route);
    return "; " + (written ? "see " + file.string() : written.error().message);
  }

  const Verification& wanted_;
  const World& world_;
  const std::function<void(const Verdict&)>& tell_;
  std::map<EntityId, State> arrivals_;  // by checkpoint
};

}  // namespace

void verify(const Verification& verification, const std::function<void(const Verdict&)>& tell) {
  Verifier{verification, tell}.run();
}

}  // namespace handfast
