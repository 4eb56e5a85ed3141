#include "tests/lab/soak/soak.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "common/authoring/load_world.hpp"
#include "server/room_edit.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

// tests/slow/soak goes on for a day.
TEST(Soak, TwoHastyMinutesInTheCityHaveNoFault) {
  const auto city =
      std::make_shared<const World>(load_world(source_path("assets/worlds/city")).value());
  Tally tally = run_soak({.world = city, .minutes = 2, .haste = 20}).value().tally;
  EXPECT_THAT(tally.faults, testing::IsEmpty());
  for (const char* count : {"outages", "rejoins", "reloads_seen_by_players", "moves",
                            "globals_followed_through_reloads", "wraps_of_presses"}) {
    EXPECT_GT(tally.counts[count], 0U) << count;
  }
  EXPECT_GE(tally.counts["streets"], 10U);
}

TEST(Heap, IsFlatAfterWarmingUpButNotWithASlowLeak) {
  std::vector<std::int64_t> warming(8640, 12'000'000);
  std::fill_n(warming.begin(), 2000, 9'000'000);
  warming.back() = 20'000'000;
  EXPECT_TRUE(trend_of(warming).is_flat());

  std::vector<std::int64_t> leaking(8640);
  std::ranges::generate(leaking, [bytes = 12'000'000]() mutable { return bytes += 16; });
  EXPECT_FALSE(trend_of(leaking).is_flat());
}

class Census : public testing::Test {
 protected:
  static std::shared_ptr<const World> with_a_far_enemy() {
    SceneLayout layout = crate_street_layout();
    layout.objects.push_back(Prop::at(ObjectClass::Enemy, "foe", 75, 5).with(Property::Global));
    return shared_world(layout);
  }

  Violation check(const State& after) {
    return check_each_object_once({*world, state, {}, after, {}});
  }

  void run(Ticks ticks) {
    for (Events events; ticks > 0; --ticks) step(*world, state, {}, events);
  }

  void put_both(const std::string& street, double x) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const RoomEdit edit{RoomEdit::Kind::PlaceRunner, seat, "", x, 5, street};
      state = edited(*world, state, edit).value();
    }
  }

  std::shared_ptr<const World> world = with_a_far_enemy();
  EntityId crate = world->find_object("crate")->id;
  State state = initial_state(*world, world->start());
};

TEST_F(Census, FindsACrateThatIsThereTwiceOrNotAtAll) {
  EXPECT_EQ(check(state), std::nullopt);
  State twice = state;
  twice.parked[crate] = state.crates[crate];
  EXPECT_THAT(check(twice), Optional(HasSubstr("crate is there twice")));
  State lacking = state;
  lacking.crates.erase(crate);
  EXPECT_THAT(check(lacking), Optional(HasSubstr("crate is missing")));

  state.crates[crate].body.position.x += 2_fx;
  State asleep = lacking;
  asleep.awake = {};
  asleep.tick = 2;
  EXPECT_THAT(check(asleep), Optional(HasSubstr("crate has vanished")));
}

TEST_F(Census, FindsAGlobalEnemyAwakeWhenRunnersArePutBackInItsStreet) {
  const std::string near = world->street(0).name;
  const std::string far = world->street(1).name;
  put_both(far, 2);
  run(10);
  put_both(near, 2);
  run(6 * kTicksPerSecond);
  ASSERT_EQ(state.sleeping_enemies.size(), 1U);
  put_both(far, 2);
  run(1);
  EXPECT_EQ(check(state), std::nullopt);
  EXPECT_EQ(state.enemies.size(), 1U);
}

}  // namespace
}  // namespace handfast::test
