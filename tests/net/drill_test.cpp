#include "client/bot/drill.hpp"

#include <map>

#include "tests/lab/drill_figures.hpp"
#include "tests/lab/drill_trial.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {
namespace {

Route yard_route(const std::string& name) {
  return load_route(source_path("assets/worlds/yard/routes/" + name + ".route")).value();
}

Trial trial_of(const std::string& route, const LinkProfile& link, double seconds) {
  return {yard(), {yard_route(route)}, {link, link}, seconds};
}

std::map<std::string, double> figures_in(const Report& report) {
  return {report.extra_figures.begin(), report.extra_figures.end()};
}

std::map<std::string, double> figures_of(const Trial& trial) {
  const auto [report, outcome] = run_drill(trial, 1);
  EXPECT_TRUE(outcome) << outcome.error().message;
  EXPECT_TRUE(report.finished);
  EXPECT_EQ(report.counts.desyncs, 0U);
  return figures_in(report);
}

TEST(Drill, AQuarterOfEachKindIsMarginalAndThreeInTenChangeTheirMind) {
  const Route drill = yard_route("catch-drill");
  ASSERT_EQ(drill.scripts.size(), 3U);
  constexpr std::uint32_t kEach = 150;
  std::array<int, 3> marginal{};
  int changes = 0;
  for (std::uint32_t number = 0; number < 3 * kEach; ++number) {
    const Attempt attempt = plan_attempt(drill, *yard(), {}, 1, number);
    ASSERT_LE(attempt.closest, 1.1_fx) << number;
    ASSERT_EQ(attempt.contact - attempt.cue(), kTicksPerSecond / 2);
    marginal[number % 3] += attempt.closest >= 0.85_fx ? 1 : 0;
    changes += attempt.change != ChangeOfMind::None ? 1 : 0;
  }
  for (const int count : marginal) EXPECT_NEAR(count, 0.25 * kEach, 0.08 * kEach);
  EXPECT_NEAR(changes, 0.3 * 3 * kEach, 0.05 * 3 * kEach);
}

// Three minutes of one seed. The slow tier holds the whole table to its targets.
TEST(Drill, MeetsItsTargetsAt150Milliseconds) {
  auto figures = figures_of(trial_of("catch-drill", kFar, 180));
  EXPECT_GE(figures["catches_kept"], 0.99);
  EXPECT_LT(figures["undone_catches"], 0.01);
  EXPECT_LT(figures["late_catches"], 0.01);
  EXPECT_GE(figures["exact_launches"], 0.95);
  EXPECT_GE(figures["exact_own_ticks"], 0.99);
  EXPECT_LE(figures["linked_error_p99"], 0.5);
}

TEST(Drill, MissesThemWithoutTheRelayAndTheWindUp) {
  Trial trial = trial_of("catch-drill", kFar, 180);
  trial.room = {.rules = {.unannounced = true}, .relays_inputs = false};
  auto figures = figures_of(trial);
  EXPECT_LT(figures["exact_launches"], 0.95);
  EXPECT_GT(figures["linked_error_p99"], 0.5);
}

TEST(DrillFigures, CountACatchThatIsLostUndoneOrLate) {
  const auto log_of = [](std::initializer_list<Tick> clasps) {
    ServerLog log;
    for (Tick tick = 1; tick < 200; ++tick) {
      const auto count = std::ranges::count_if(clasps, [&](Tick at) { return at <= tick; });
      log.ticks.push_back({.tick = tick, .clasps = static_cast<std::uint32_t>(count)});
    }
    return log;
  };
  DrillLog lagged{log_of({50})};
  lagged.clients[0].sightings = log_of({56}).ticks;
  lagged.clients[1].sightings = log_of({57}).ticks;
  lagged.clients[1].sightings[48].clasps = 1;

  DrillFigures figures;
  figures.add(*yard(), std::array{CatchWindow{1, 100}, CatchWindow{100, 199}}, lagged,
              log_of({50, 150}));
  Report report;
  figures.write_to(report);
  EXPECT_EQ(figures_in(report)["catches_kept"], 0.5);
  EXPECT_EQ(figures_in(report)["undone_catches"], 0.5);
  EXPECT_EQ(figures_in(report)["late_catches"], 0.5);
  EXPECT_THAT(to_json(report), testing::HasSubstr(R"("exact_launches":null)"));
}

TEST(YardRoutes, FinishOnABadLinkWithoutADesync) {
  for (const char* route : {"parkour", "props", "bridges", "alleys", "seven-streets", "regroup",
                            "potions", "enemies"}) {
    const auto [report, outcome] = run_trial(trial_of(route, kFar, 90));
    EXPECT_TRUE(outcome) << route << ": " << outcome.error().message;
    EXPECT_EQ(report.counts.desyncs, 0U) << route;
  }
}

}  // namespace
}  // namespace handfast::test
