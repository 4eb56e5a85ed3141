#include "tests/kit/scene_props.hpp"
#include "tests/kit/scene_world.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {
namespace {

class Pair : public Rig {
 protected:
  void play(std::vector<Object> objects, const std::string& floor, const LinkProfile& link) {
    std::string air(floor.size(), '.');
    air[4] = '1';
    serve({}, std::make_shared<const World>(
                  world_from({{air, floor, floor}, std::move(objects)}).value()));
    players = {&join({}, link), &join({}, link)};
    lab.run_for(1);
  }

  [[nodiscard]] const State& confirmed() const { return players[0]->session->confirmed(); }

  [[nodiscard]] std::uint64_t corrections() const {
    return players[0]->session->link_quality().value_or(LinkQuality{}).corrections +
           players[1]->session->link_quality().value_or(LinkQuality{}).corrections;
  }

  // Seat 1 acts `gap` ticks before seat 2, or after it if that is negative.
  void both_do(int gap, const Intent& intent) {
    players[gap >= 0 ? 0 : 1]->intent = intent;
    lab.run_for(std::abs(gap) / 60.0);
    players[gap >= 0 ? 1 : 0]->intent = intent;
    lab.run_for(2.5);
  }

  void expect_steady_riders_on(std::string_view name) {
    const EntityId prop = players[0]->session->world()->find_object(name)->id;
    const auto both_ride = [&] {
      return players[0]->self().body.ground == prop && players[1]->self().body.ground == prop;
    };
    for (Player* player : players) player->intent.stick = {1, 0};
    ASSERT_TRUE(lab.run_until(both_ride, 10));
    lab.run_for(1);
    const std::uint64_t before = corrections();
    const Vec2 boarded = players[0]->self().body.position;
    lab.run_for(3);
    ASSERT_TRUE(both_ride());
    EXPECT_NE(players[0]->self().body.position.y, boarded.y);
    EXPECT_EQ(corrections(), before);
  }

  std::array<Player*, kSeats> players{};
};

const std::string kFlat(40, '#');
const std::string kGap = "######" + std::string(28, '.') + "######";

TEST_F(Pair, SteadyRidersOfABridgeGetNoCorrections) {
  play({Prop::bridge("bridge", point(6, 1), point(34, 1))}, kGap, kFar);
  expect_steady_riders_on("bridge");
}

TEST_F(Pair, SteadyRidersOfAPlatformGetNoCorrections) {
  play({Prop::platform("ferry", point(14, 1), point(15, 2.5))
            .with(Property::Width, 16_fx)
            .with(Property::Speed, 0.5_fx)},
       kGap, kFar);
  expect_steady_riders_on("ferry");
}

class Contest : public Pair, public testing::WithParamInterface<int> {};

TEST_P(Contest, BothGrabAndThrowEachOtherAndOneFlies) {
  play({}, kFlat, kVeryFar);
  const Buttons hand = bit(Button::Hand);
  both_do(GetParam(), {.held = hand});
  EXPECT_EQ(confirmed().count(EventKind::Clasped), 1U);
  both_do(GetParam(), {.held = static_cast<Buttons>(hand | bit(Button::Throw))});
  EXPECT_EQ(confirmed().count(EventKind::Threw), 1U);

  both_do(0, {.stick = {Stick::kFull, 0}});
  for (const Player* player : players) {
    EXPECT_EQ(player->session->current().count(EventKind::Threw), 1U);
    EXPECT_EQ(player->session->current().link.grip, Grip::None);
    EXPECT_GT(player->self().body.position.x, 15_fx);
  }
}

TEST_P(Contest, BothPullOneLeverAndItMovesOnce) {
  play({Prop::at(ObjectClass::Lever, "lever", 4.5, 1)}, kFlat, kVeryFar);
  both_do(GetParam(), {.held = bit(Button::Use)});
  for (const Player* player : players) {
    const EntityId lever = player->session->world()->find_object("lever")->id;
    EXPECT_EQ(player->session->current().devices.get(lever).events, 1U);
  }
}

INSTANTIATE_TEST_SUITE_P(TicksApart, Contest, testing::Values(-7, -2, 0, 1, 5));

}  // namespace
}  // namespace handfast::test
