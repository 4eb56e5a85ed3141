#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "client/bot/crew.hpp"
#include "client/predict/session_recorder.hpp"
#include "common/cli/command_line.hpp"
#include "common/net/invite.hpp"
#include "common/net/keys.hpp"
#include "common/os/clock.hpp"
#include "common/os/stop.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-bot";
constexpr double kRouteSeconds = 300;
// A script is better told that its server has gone than kept waiting for ten minutes.
constexpr Micros kPatience = 30 * kMicrosPerSecond;
constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
// All at once, a load test's handshakes would overflow the server's spare slots.
constexpr std::size_t kCrewsJoiningAtOnce = 8;

struct Flags {
  std::string address;
  std::optional<std::string> room;
  std::optional<std::filesystem::path> route;
  Errand errand;
  std::optional<Seat> seat;  // as people count them
  std::optional<std::size_t> pairs;
  bool is_light = false;
  std::optional<double> seconds;
  std::optional<std::filesystem::path> record;
  bool prints_json = false;
};

Result<std::vector<Crew>> make_crews(const Flags& flags, SessionObserver* observer) {
  Errand errand = flags.errand;
  if (flags.route) {
    auto route = load_route(*flags.route);
    if (!route) return fail(route.error());
    errand.route = std::move(*route);
  }
  const std::string room = flags.room.value_or("bot-" + fingerprint(random_key()));
  const auto invite = read_invite_or_address(flags.address);
  if (!invite) return fail(invite.error());
  const bool is_invited = !invite->room.empty();
  if (is_invited && (flags.pairs || flags.room)) {
    return fail("this invite names its room, so it goes with neither --room nor --pairs");
  }
  // Not a flag, which every user of the machine could read.
  const char* password = std::getenv("HANDFAST_PASSWORD");
  std::vector<Crew> crews;
  for (std::size_t pair = 1; pair <= flags.pairs.value_or(1); ++pair, ++errand.seed) {
    std::vector<OnlineOptions> seats;
    for (Seat seat = 0; seat < kSeats; ++seat) {
      if (flags.seat && *flags.seat != seat + 1) continue;
      seats.push_back({.address = flags.address,
                       .room = flags.pairs ? room + "-" + std::to_string(pair) : room,
                       .seat = seat,
                       .unsaved = !flags.room && !is_invited,
                       .predicts = !flags.is_light,
                       .patience = kPatience,
                       .is_fleeting = true,
                       .password = password == nullptr ? "" : password});
    }
    seats.front().observer = observer;
    auto crew = Crew::join(errand, std::move(seats));
    if (!crew) return fail(crew.error());
    crews.push_back(std::move(*crew));
  }
  return crews;
}

void play(std::vector<Crew>& crews, std::optional<double> seconds) {
  const Micros began_at = os::now();
  const auto has_failed = [](const Crew& crew) { return crew.has_ended() && !crew.outcome(); };
  for (Micros frame_at = began_at; !os::stop_requested();) {
    std::size_t joining = 0;
    for (Crew& crew : crews) {
      if (!crew.has_connected() && ++joining > kCrewsJoiningAtOnce) continue;
      for (std::size_t bot = 0; bot < crew.size(); ++bot) crew.advance(bot, os::now());
    }
    if (std::ranges::all_of(crews, &Crew::has_ended) || std::ranges::any_of(crews, has_failed)) {
      return;
    }
    frame_at = std::max(frame_at + kFrame, os::now());
    if (seconds && static_cast<double>(frame_at - began_at) > *seconds * kMicrosPerSecond) return;
    os::sleep_until(frame_at);
  }
}

Result<> run(const Flags& flags) {
  const auto recorder = SessionRecorder::create_if_asked(
      flags.record, [](const Error& error) { cli::report(kProgram, error); });
  if (!recorder) return fail(recorder.error());
  auto crews = make_crews(flags, recorder->get());
  if (!crews) return fail(crews.error());
  os::catch_stop_signals();
  play(*crews, flags.route ? flags.seconds.value_or(kRouteSeconds) : flags.seconds);

  Report report = crews->front().report();
  for (const Crew& crew : std::span{*crews}.subspan(1)) report.add(crew.report());
  if (flags.prints_json) {
    std::cout << to_json(report);
  } else if (crews->front().has_connected()) {
    std::cout << to_text(report);
  }
  // A crew that failed says more than those that were stopped because of it.
  std::ranges::stable_partition(*crews, &Crew::has_ended);
  for (const Crew& crew : *crews) {
    if (auto outcome = crew.outcome(); !outcome) return outcome;
  }
  const auto is_cut_off = [](const Crew& crew) {
    return crew.bot(0).session().status().phase == Phase::Reconnecting;
  };
  if (std::ranges::any_of(*crews, is_cut_off)) {
    cli::report(kProgram, {"the run ended while the server was not answering"});
  }
  return {};
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  Flags flags;
  bool is_idle = false;

  cli::CommandLine line{kProgram, "Plays on a server, through the same code as the game."};
  line.text("--join INVITE|HOST:PORT", flags.address,
            "The server; HANDFAST_PASSWORD gives its password")
      .required();
  line.text("--room NAME", flags.room, "The room (default: a fresh one that is not saved)");
  cli::Command::exclusive({line.text("--route FILE", flags.route, "Follow a route"),
                           line.flag("--wander", flags.errand.wanders, "Play at random"),
                           line.flag("--idle", is_idle, "Stand still")});
  line.integer("--seat N", flags.seat, 1, kSeats, "Take only seat 1 or 2, rather than both");
  const cli::Option pairs =
      line.integer("--pairs N", flags.pairs, 1, 2000, "Fill rooms NAME-1 to NAME-N");
  const cli::Option light =
      line.flag("--light", flags.is_light, "Send input and read snapshots without predicting");
  line.real("--seconds S", flags.seconds, 0.1, 1e7,
            "Stop after this long (default: 300 for a route, and otherwise at a signal)");
  line.integer("--seed N", flags.errand.seed, 0, INT64_MAX, "Seeds what the bots do");
  line.text("--record FILE", flags.record, "Save a replay").excludes(pairs).excludes(light);
  line.flag("--json", flags.prints_json, "Print the report as one JSON object");
  if (const auto status = line.parse(argc, argv)) return *status;
  if (!flags.route && !flags.errand.wanders && !is_idle) {
    return line.refuse("one of --route, --wander and --idle is required");
  }

  const auto outcome = run(flags);
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
