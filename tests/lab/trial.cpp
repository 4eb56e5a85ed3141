#include "tests/lab/trial.hpp"

#include "tests/lab/lab.hpp"

namespace handfast {
namespace {

Result<> play(const Trial& trial, Report& report) {
  Lab lab{trial.errand.seed};
  if (auto started = lab.start_server(trial.world, {.rooms = trial.room}); !started) return started;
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
  lab.run_until([&] { return crew->has_ended(); }, trial.seconds);
  report = crew->report();
  return crew->outcome();
}

}  // namespace

TrialResult run_trial(const Trial& trial) {
  TrialResult result;
  result.outcome = play(trial, result.report).map_error([&](const Error& error) {
    return Error{error.message + " (seed " + std::to_string(trial.errand.seed) + ")"};
  });
  result.report.extra_counts.emplace_back("seed", trial.errand.seed);
  return result;
}

}  // namespace handfast
