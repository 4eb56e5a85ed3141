#include "tests/lab/trial.hpp"

#include <algorithm>
#include <optional>

#include "tests/lab/lab.hpp"
#include "tests/support/scratch.hpp"

namespace handfast {
namespace {

Result<> play(const Trial& trial, Report& report) {
  std::optional<test::Scratch> saves;
  ServerOptions options{.rooms = trial.room};
  if (trial.restarts_server) options.data_dir = saves.emplace().path();
  Lab lab{trial.errand.seed};
  if (auto started = lab.start_server(trial.world, options); !started) return started;
  std::vector<OnlineOptions> seats;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    seats.push_back({.address = Lab::address(), .seat = seat, .observer = trial.observers[seat]});
  }
  auto crew = Crew::join(trial.errand, seats);
  if (!crew) return fail(crew.error());
  for (Seat seat = 0; seat < kSeats; ++seat) {
    lab.set_frame(lab.network().add_machine(trial.links[seat]),
                  [&crew, seat](Micros now) { crew->advance(seat, now); });
  }
  std::size_t restarted_in = 0;
  const auto leg = [&] { return std::min(crew->bot(0).leg(), crew->bot(1).leg()); };
  const auto is_restart_due = [&] { return trial.restarts_server && leg() > restarted_in; };
  const auto seconds_left = [&] {
    return trial.seconds - static_cast<double>(lab.now()) / kMicrosPerSecond;
  };
  while (lab.run_until([&] { return crew->has_ended() || is_restart_due(); }, seconds_left()) &&
         !crew->has_ended()) {
    restarted_in = leg();
    if (auto saved = lab.server().shut_down(); !saved) return saved;
    lab.stop_server();
    if (auto started = lab.start_server(trial.world, options); !started) return started;
  }
  report = crew->report();
  return crew->outcome();
}

}  // namespace

double time_allowed(const Route& route) {
  return 300 + 90 * static_cast<double>(route.legs.size() - 1);
}

TrialResult run_trial(const Trial& trial) {
  TrialResult result;
  result.outcome = play(trial, result.report).map_error([&](const Error& error) {
    return Error{error.message + " (seed " + std::to_string(trial.errand.seed) + ")"};
  });
  result.report.extra_counts.emplace_back("seed", trial.errand.seed);
  return result;
}

}  // namespace handfast
