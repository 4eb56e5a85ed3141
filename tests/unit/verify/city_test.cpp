// A short form of tests/slow/city.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <set>

#include "client/bot/report.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/lab/verify/verify.hpp"
#include "tests/support/paths.hpp"

namespace handfast {
namespace {

std::shared_ptr<const World> shipped(const std::string& name) {
  std::vector<std::string> warnings;
  auto world = load_world(test::source_path("assets/worlds/" + name), &warnings);
  if (!world) throw std::runtime_error{world.error().message};
  EXPECT_THAT(warnings, testing::IsEmpty());
  return std::make_shared<const World>(std::move(*world));
}

Route city_route(const std::string& name) {
  auto route = load_route(test::source_path("assets/worlds/city/routes/" + name + ".route"));
  if (!route) throw std::runtime_error{route.error().message};
  return *route;
}

void expect_to_pass(const Verification& verification, std::size_t least_checks) {
  std::size_t checks = 0;
  verify(verification, [&](const Verdict& verdict) {
    ++checks;
    EXPECT_TRUE(verdict.passed) << verdict.subject << ": " << verdict.detail;
  });
  EXPECT_GE(checks, least_checks);
}

std::set<std::string_view> classes_in(const World& world) {
  std::set<std::string_view> classes;
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) classes.insert(spec_of(object.kind).name);
  }
  return classes;
}

TEST(City, HasEveryClassOfTheYard) {
  EXPECT_THAT(classes_in(*shipped("city")), testing::IsSupersetOf(classes_in(*shipped("yard"))));
}

TEST(City, NobodyHasNothingToDoForOverTenSeconds) {
  const auto city = shipped("city");
  for (const Route& route : {city_route("campaign"), city_route("byways")}) {
    Playthrough play{
        *city, city->start(), {make_route_pilot(route, 1), make_route_pilot(route, 1)}};
    std::array<Ticks, kSeats> idle{};
    while (!play.state().story.finished && play.state().tick < 1800 * kTicksPerSecond) {
      const TickInputs before = play.inputs();
      play.advance();
      for (Seat seat = 0; seat < kSeats; ++seat) {
        const Input input = play.inputs().seats[seat];
        idle[seat] = input == before.seats[seat] && input.stick == Stick{} ? idle[seat] + 1 : 0;
        EXPECT_NE(idle[seat], 10 * kTicksPerSecond + 1)
            << route.source << ", " << play.pilot(seat).activity() << ": "
            << whereabouts(*city, play.state().runners[seat]);
      }
    }
    EXPECT_TRUE(play.state().story.finished);
  }
}

TEST(City, TheCampaignIsFinishedOnABadLink) {
  expect_to_pass({.world = shipped("city"),
                  .routes = {city_route("campaign")},
                  .mischief_seeds = 0,
                  .search_seconds = 0},
                 2);
}

TEST(City, NoLegOfEitherRouteIsADeadEnd) {
  expect_to_pass({.world = shipped("city"),
                  .routes = {city_route("campaign"), city_route("byways")},
                  .link_seeds = 0,
                  .mischief_seeds = 1,
                  .search_seconds = 0},
                 24);
}

TEST(City, NoSetPieceFallsToAShortSearchThatPassesTheControls) {
  expect_to_pass({.world = shipped("city"),
                  .routes = {city_route("campaign")},
                  .link_seeds = 0,
                  .mischief_seeds = 0,
                  .search_seconds = 600},
                 14);
}

}  // namespace
}  // namespace handfast
