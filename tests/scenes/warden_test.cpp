#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <memory>

#include "client/bot/pilot.hpp"
#include "tests/scenes/foes.hpp"

namespace handfast {
namespace {

// The Warden between the runners. Whoever is `armed` burns it from every side on every tick, which
// is more than any potion or shot could do.
class Duel {
 public:
  explicit Duel(std::array<bool, kSeats> armed)
      : scene_{SceneLayout{.picture = arena(26, 37), .objects = {foe("warden", 30, kArenaFloor)}}},
        state_{scene_.state()},
        armed_{armed} {}

  void advance(const std::array<Intent, kSeats>& intents) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      inputs.seats[seat] = next_input(inputs.seats[seat], intents[seat]);
    }
    step(scene_.world(), state_, inputs, events_);
    for (Seat seat = 0; seat < kSeats; ++seat) {
      if (armed_[seat]) burn_all_round(state_.runners[seat].role);
    }
  }

  // Steps into its reach, and out again once it winds up.
  [[nodiscard]] Intent bait(Seat seat) const {
    const Fixed way = warden().body.position.x - state_.runners[seat].body.position.x;
    const int flees = warden().act == Act::WindingUp && abs(way) < 5_fx ? -1 : 0;
    const int nears = warden().act == Act::Roaming && abs(way) > 4_fx ? 1 : 0;
    return {.stick = {static_cast<std::int8_t>((flees + nears) * sign(way) * Stick::kFull), 0}};
  }

  [[nodiscard]] Enemy warden() const { return foe_in(scene_.world(), state_); }
  [[nodiscard]] const World& world() const { return scene_.world(); }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] int count(EventKind kind) const {
    return static_cast<int>(std::ranges::count(events_, kind, &Event::kind));
  }
  [[nodiscard]] bool is_beaten() const {
    return state_.devices.get(world().find_object("foe")->id).on;
  }
  [[nodiscard]] bool was_ever_hurt() const { return was_hurt_; }

  TickInputs inputs;

 private:
  void burn_all_round(Role sender) {
    between_ticks(world(), state_, [&](const TickContext& tick) {
      for (const Vec2 way :
           {point(-2, -1), point(2, -1), point(0, -5), point(0, 1), point(0, -1)}) {
        const Place centre{0, warden().body.position + way};
        for (const Exposure& each : enemies_around(world(), state_, centre, 4_fx, sender)) {
          scorch(tick, each, 1_fx);
        }
      }
    });
    was_hurt_ = was_hurt_ || warden().wounds > Fixed{};
  }

  Scene scene_;
  State state_;
  std::array<bool, kSeats> armed_;
  Events events_;
  bool was_hurt_ = false;
};

TEST(Warden, FallsInThreeRoundsToOneWhoBaitsAndOneWhoStrikes) {
  for (const Seat baiter : {kPlayer1, kPlayer2}) {
    Duel duel{{baiter != kPlayer1, baiter != kPlayer2}};
    for (int tick = 0; tick < 2000 && !duel.is_beaten(); ++tick) {
      std::array<Intent, kSeats> intents{};
      intents[baiter] = duel.bait(baiter);
      intents[other(baiter)].stick.x = baiter == kPlayer1 ? Stick::kFull : -Stick::kFull;
      duel.advance(intents);
    }
    EXPECT_TRUE(duel.is_beaten());
    EXPECT_EQ(duel.count(EventKind::EnemyOpened), 3);
    EXPECT_EQ(duel.count(EventKind::Hurt), 0);
  }
}

TEST(Warden, IsNotHurtByOneRunnerHoweverWellTheyBait) {
  for (const Presence partner : {Presence::Empty, Presence::Away, Presence::Here}) {
    Duel duel{{true, false}};
    duel.inputs.presence[kPlayer2] = partner;
    for (int tick = 0; tick < 1500; ++tick) duel.advance({duel.bait(kPlayer1), Intent{}});
    EXPECT_GT(duel.count(EventKind::EnemyOpened), 2);
    EXPECT_FALSE(duel.was_ever_hurt());
  }
}

TEST(Warden, IsNotOpenedByAPartnerWhoOnlyStandsThere) {
  for (const Presence partner : {Presence::Away, Presence::Here}) {
    Duel duel{{true, false}};
    duel.inputs.presence[kPlayer2] = partner;
    const Intent keeps_off{.stick = {-Stick::kFull, 0}};
    const Intent idle{.assists = {.no_damage = true}};
    for (int tick = 0; tick < 1500; ++tick) duel.advance({keeps_off, idle});
    EXPECT_GT(duel.count(EventKind::EnemyStruck), 1);
    EXPECT_FALSE(duel.was_ever_hurt());
  }
}

// Evidence, not proof.
TEST(Warden, IsNotHurtByOneRunnerAtRandomWhoAlsoTradesRoles) {
  int blows = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Duel duel{{true, false}};
    duel.inputs.presence[kPlayer2] = static_cast<Presence>(seed % 3);
    const auto wanderer = make_wanderer(seed);
    for (std::uint64_t tick = 0; tick < 1500; ++tick) {
      Intent intent = wanderer->decide(duel.world(), duel.state(), kPlayer1);
      if (tick / 250 % 2 == 0) intent = duel.bait(kPlayer1);
      if ((tick + seed * 7) % 100 == 0) intent.command = Command::TradeRoles;
      duel.advance({intent, Intent{}});
    }
    EXPECT_FALSE(duel.was_ever_hurt()) << "seed " << seed;
    blows += duel.count(EventKind::EnemyStruck);
  }
  EXPECT_GT(blows, 24);
}

}  // namespace
}  // namespace handfast
