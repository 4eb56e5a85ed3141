#include "tests/lab/drill_trial.hpp"

#include "client/bot/drill.hpp"
#include "tests/lab/drill_figures.hpp"

namespace handfast {
namespace {

TrialResult run_logged(Trial trial, DrillLog& log) {
  trial.room.observer = &log.server;
  for (Seat seat = 0; seat < kSeats; ++seat) trial.observers[seat] = &log.clients[seat];
  return run_trial(trial);
}

// Of the attempts that are over within this many ticks.
std::vector<CatchWindow> catch_windows(const Trial& trial, const Route& drill, std::size_t ticks) {
  std::vector<CatchWindow> windows;
  for (std::uint32_t number = 1; std::size_t{number + 1} * drill.period < ticks; ++number) {
    const Attempt attempt =
        plan_attempt(drill, *trial.world, trial.room.rules, trial.errand.seed, number);
    windows.push_back({number * drill.period + attempt.cue(), (number + 1) * drill.period});
  }
  return windows;
}

}  // namespace

TrialResult run_drill(Trial trial, int seeds) {
  if (!trial.errand.route) return {.outcome = fail("a drill needs its route")};
  const Route& drill = *trial.errand.route;
  TrialResult pooled;
  DrillFigures figures;
  for (int run = 0; run < seeds && pooled.outcome; ++run, ++trial.errand.seed) {
    DrillLog lagged;
    const TrialResult result = run_logged(trial, lagged);
    if (run == 0) pooled.report = result.report;
    if (run > 0) pooled.report.add(result.report);

    Trial ideal = trial;
    ideal.links = {};
    DrillLog without_lag;
    pooled.outcome =
        result.outcome.and_then([&] { return run_logged(ideal, without_lag).outcome; });

    const std::size_t ticks = std::min(lagged.server.ticks.size(), without_lag.server.ticks.size());
    figures.add(*trial.world, catch_windows(trial, drill, ticks), lagged, without_lag.server);
  }
  figures.write_to(pooled.report);
  return pooled;
}

}  // namespace handfast
