#include <iostream>
#include <utility>

#include "client/predict/session_recorder.hpp"
#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "tests/lab/drill_trial.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-lab";

struct LinkFlag {
  const char* name;
  const char* unit;
  double LinkProfile::*member;
  double most;
  const char* help;
};

constexpr std::array kLinkFlags{
    LinkFlag{"rtt", "MS", &LinkProfile::round_trip_ms, 1000, "Round trip to the server"},
    LinkFlag{"jitter", "MS", &LinkProfile::jitter_ms, 1000, "Either way, in each direction"},
    LinkFlag{"loss", "PERCENT", &LinkProfile::loss_percent, 100, "In each direction"},
    LinkFlag{"burst", "MS", &LinkProfile::burst_ms, 10'000, "Lose in spells of this mean length"},
    LinkFlag{"duplicates", "PERCENT", &LinkProfile::duplicate_percent, 100, "Datagrams sent twice"},
    LinkFlag{"reorder", "PERCENT", &LinkProfile::reorder_percent, 100, "Datagrams held for 50 ms"},
    LinkFlag{"outage", "S", &LinkProfile::outage_s, 1e5, "How long each outage lasts"},
    LinkFlag{"outage-every", "S", &LinkProfile::outage_every_s, 1e5, "How often one comes"},
};

struct Flags {
  std::filesystem::path world;
  std::optional<std::filesystem::path> route;
  std::string from;
  std::string to;
  std::optional<double> seconds;
  LinkProfile link{.outage_every_s = 60};
  std::array<std::optional<double>, kLinkFlags.size()> second_link;
  std::optional<std::filesystem::path> record;
  int seeds = 1;
  bool has_no_relay = false;
  bool prints_json = false;
};

void add_link_flags(cli::Command& line, Flags& flags) {
  for (const LinkFlag& flag : kLinkFlags) {
    line.real(std::string{"--"} + flag.name + " " + flag.unit, flags.link.*flag.member, 0,
              flag.most, flag.help);
  }
  for (std::size_t index = 0; index < kLinkFlags.size(); ++index) {
    const LinkFlag& flag = kLinkFlags[index];
    line.real(std::string{"--"} + flag.name + "2 " + flag.unit, flags.second_link[index], 0,
              flag.most, std::string{"Replaces --"} + flag.name + " for seat 2");
  }
}

Result<> run(const Flags& flags, Trial trial) {
  auto world = load_world(flags.world);
  if (!world) return fail(world.error());
  trial.world = std::make_shared<const World>(std::move(*world));
  if (flags.route) {
    auto route = load_route(*flags.route);
    trial.room.opens_every_checkpoint = !flags.from.empty();
    if (route && (!flags.from.empty() || !flags.to.empty())) {
      route = legs_between(*route, flags.from, flags.to);
    }
    if (!route) return fail(route.error());
    trial.errand.route = std::move(*route);
  }
  trial.seconds =
      flags.seconds.value_or(flags.route ? time_allowed(*trial.errand.route) : trial.seconds);
  trial.room.relays_inputs = !flags.has_no_relay;
  trial.links.fill(flags.link);
  for (std::size_t index = 0; index < kLinkFlags.size(); ++index) {
    if (const auto value = flags.second_link[index])
      trial.links[1].*kLinkFlags[index].member = *value;
  }

  const bool is_drill = trial.errand.route && trial.errand.route->is_drill();
  if (flags.seeds > 1 && !is_drill) return fail("--seeds pools the figures of a drill's route");
  if (flags.record && is_drill) return fail("--record cannot watch a drill while it is measured");
  const auto recorder = SessionRecorder::create_if_asked(
      flags.record, [](const Error& error) { cli::report(kProgram, error); });
  if (!recorder) return fail(recorder.error());
  trial.observers[0] = recorder->get();
  const auto [report, outcome] = is_drill ? run_drill(trial, flags.seeds) : run_trial(trial);
  if (flags.prints_json) {
    std::cout << to_json(report);
  } else if (report.ticks > 0) {
    std::cout << to_text(report);
  }
  if (outcome && report.counts.desyncs > 0) {
    return fail("there were desyncs (seed " + std::to_string(trial.errand.seed) + ")");
  }
  return outcome;
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  Flags flags;
  Trial trial;

  cli::CommandLine line{kProgram, "Runs the server and two bots on a fake clock and a bad link."};
  line.text("--world DIR|MAP", flags.world, "The world to play").required();
  const cli::Option route = line.text("--route FILE", flags.route, "Follow a route");
  cli::Command::exclusive({route, line.flag("--wander", trial.errand.wanders, "Play at random")});
  line.text("--from CHECKPOINT", flags.from, "Begin with the route's leg from here").needs(route);
  line.text("--to CHECKPOINT", flags.to, "End where the leg from here would begin").needs(route);
  line.real("--seconds S", flags.seconds, 0.1, 1e7,
            "Simulated time (default: 60, or for a route at most 300 and 90 for each further leg)");
  line.integer("--seed N", trial.errand.seed, 0, INT64_MAX, "Seeds the bots and the links");
  line.integer("--seeds N", flags.seeds, 1, 1000, "Pool a drill over this many, from --seed up");
  add_link_flags(line, flags);
  line.flag("--restart-server", trial.restarts_server, "Restart it from its saves at every leg");
  line.flag("--no-relay", flags.has_no_relay, "Learn a partner's inputs only from snapshots");
  line.flag("--no-wind-up", trial.room.rules.unannounced, "Do not announce paired moves");
  line.text("--record FILE", flags.record, "Save a replay of what seat 1 is told");
  line.flag("--json", flags.prints_json, "Print the report as one JSON object");
  if (const auto status = line.parse(argc, argv)) return *status;
  if (!flags.route && !trial.errand.wanders) {
    return line.refuse("one of --route and --wander is required");
  }

  const auto outcome = run(flags, trial);
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
