#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/net/input_codec.hpp"
#include "common/net/varint.hpp"
#include "common/saves/copies.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/puppet.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::IsEmpty;

constexpr Input kRunning{.stick = {Stick::kFull, 0}};

class Cheat : public BadClient {
 protected:
  Cheat() {
    options.accepts_offered_saves = true;
    options.more_worlds = {{crate_street()}};
  }

  void SetUp() override {
    BadClient::SetUp();
    listen();
  }

  // The connection before is left to time out.
  void connect_again() {
    connect();
    listen();
  }

  void listen() {
    puppet->on_sealed = [this](Channel channel, const Bytes& message) {
      if (channel == Channel::Control) heard_.push_back(decode_control(message).value());
    };
  }

  template <typename Message>
  std::vector<Message> heard() {
    std::vector<Message> all;
    for (const Control& control : heard_) {
      if (const auto* message = std::get_if<Message>(&control)) all.push_back(*message);
    }
    return all;
  }

  Room& room(const std::string& name = "main") { return *lab.server().lobby().find_room(name); }
  Tick now() { return room().state().tick; }
  const Runner& runner(Seat seat = 0) { return room().state().runners[seat]; }

  void say(Tick through, InputChanges changes, Channel channel = Channel::Inputs) {
    puppet->send(channel, encode_inputs({.through = through, .changes = std::move(changes)}));
  }

  void run_to(Tick tick) {
    ASSERT_TRUE(lab.run_until([&] { return now() >= tick; }, 5));
  }

 private:
  std::vector<Control> heard_;
};

TEST_F(Cheat, GainsNoSpeedBySendingEarlyOftenOrTwice) {
  take_a_seat();
  const Tick first = now();
  const Micros began_at = lab.now();
  const Fixed from = runner().body.position.x;
  for (int frame = 0; frame < 30; ++frame) {
    for (Ticks copy = 0; copy < 4; ++copy) {
      const Tick through = now() + kMaxLead - 3 + copy;
      say(through, {{1, kRunning}, {through, kRunning}});
    }
    lab.run_for(1.0 / 60);
  }
  EXPECT_NEAR(now() - first, static_cast<double>(lab.now() - began_at) * 60e-6, 1);
  EXPECT_GT(runner().body.position.x, from);
  EXPECT_LE(runner().body.position.x - from, tuning::kRunSpeed * (now() - first));
}

TEST_F(Cheat, AnEarlyInputWaitsForItsTickAndCannotBeTakenBack) {
  take_a_seat();
  const Tick later = now() + 20;
  say(later, {{later, kRunning}});
  lab.run_for(0.1);
  say(later + 1, {{later - 5, {.stick = {-Stick::kFull, 0}}}, {later, {}}});
  run_to(later - 1);
  EXPECT_EQ(runner().input, Input{});
  run_to(later);
  EXPECT_EQ(runner().input, kRunning);
}

TEST_F(Cheat, LateInputsRewindNothingAndCountAsOne) {
  take_a_seat();
  run_to(60);
  InputChanges presses;
  for (Input input; presses.size() < 5;) {
    input = next_input(input, {.command = Command::Mark});
    presses.push_back({static_cast<Tick>(10 + presses.size()), input});
  }
  const Tick sent_at = now();
  say(sent_at, presses);
  lab.run_for(0.2);
  EXPECT_EQ(runner().count(EventKind::Marked), 1U);
  EXPECT_GT(runner().calls.marked_at, sent_at);
}

TEST_F(Cheat, AnInputOutOfRangeIsDroppedWhole) {
  take_a_seat();
  // A stick of 5 and of -8, the ninth command, an aim of -128, and bits that mean nothing.
  const std::vector<std::uint64_t> inputs{
      0x5, 0x8, 0x84, 1ULL << 30U, 0x80ULL << 36U, 1ULL << 31U, 1ULL << 56U};
  Tick through = now();
  for (const std::uint64_t bits : inputs) {
    Bytes message = encode_inputs({.through = ++through, .changes = {{1, kRunning}}});
    put_varint(message, through - 1);
    put_varint(message, bits ^ pack_input(kRunning));
    puppet->send(Channel::Inputs, message);
  }
  say(through, {{through + 1, kRunning}});
  lab.run_for(0.3);
  EXPECT_EQ(lab.server().counts().malformed, inputs.size() + 1);
  EXPECT_EQ(runner().input, Input{});
}

TEST_F(Cheat, InputsOfAnotherEpochAreIgnored) {
  take_a_seat();
  puppet->send(Channel::Inputs,
               encode_inputs({.epoch = 1, .through = now(), .changes = {{1, kRunning}}}));
  lab.run_for(0.2);
  EXPECT_EQ(runner().input, Input{});
}

TEST_F(Cheat, SlowsOnlyItsOwnRoomAndTheLostTimeIsNotMadeUp) {
  take_a_seat();
  const Tick first = now();
  for (int frame = 0; frame < 120; ++frame) {
    const auto slowdown = static_cast<std::uint8_t>(frame < 60 ? frame % 4 : 0);
    say(now() + 2, {{now() + 2, {.assists = {.slowdown = slowdown}}}});
    const Tick before = now();
    lab.run_for(1.0 / 60);
    ASSERT_LE(now() - before, 1U);
  }
  EXPECT_THAT(now() - first, testing::AllOf(testing::Gt(90U), testing::Lt(115U)));
}

TEST_F(Cheat, CannotPlanAheadOrLeaveAssistsForAPartnerWhoThenJoins) {
  take_a_seat();
  const Input helped{.assists = {.no_damage = true, .slowdown = 3}};
  const Tick later = now() + kMaxLead;
  say(later, {{now() + 2, helped}, {later, kRunning}}, kStandInChannel);
  lab.run_for(0.1);
  ASSERT_EQ(runner(1).input, helped) << "an empty seat may be played";
  Player& partner = join();
  ASSERT_LT(now(), later);
  lab.run_for(0.3);
  partner.after_frame = [&] { EXPECT_EQ(runner(1).input, Input{}); };
  run_to(later + 10);
}

TEST_F(Cheat, CannotAgreeForItsPartner) {
  take_a_seat();
  join();
  Input input;
  for (const Command command : {Command::RestartSection, Command::TradeRoles}) {
    input = next_input(input, {.command = command});
    for (const Channel channel : {Channel::Inputs, kStandInChannel}) {
      say(now() + 3, {{now() + 3, input}}, channel);
    }
    lab.run_for(0.3);
  }
  EXPECT_EQ(runner().count(EventKind::AskedToRestart) + runner().count(EventKind::OfferedTrade),
            2U);
  EXPECT_EQ(room().state().count(EventKind::Restarted) + room().state().count(EventKind::Traded),
            0U);
}

TEST_F(Cheat, ATokenGivesBackOnlyItsOwnSeat) {
  const Key token = random_key();
  take_a_seat({"main", token});
  const Player& partner = join();
  connect_again();
  take_a_seat({.room = "main", .token = token, .seat = 1});
  EXPECT_EQ(heard<Welcome>().at(1).seat, 0U);
  EXPECT_EQ(partner.phase(), Phase::Playing);
}

TEST_F(Cheat, ATokenMeansNothingInAnotherRoom) {
  const Key token = random_key();
  take_a_seat({"main", token});
  connect_again();
  take_a_seat({.room = "next door", .token = token, .seat = 0});
  EXPECT_EQ(heard<Refusal>().at(0).reason, Reason::SeatTaken);
}

TEST_F(Cheat, ATokenIsNoSubstituteForTheRoomsSecret) {
  const Key token = random_key();
  take_a_seat({.room = "main", .token = token, .secret = RoomSecret{1}});
  connect_again();
  take_a_seat({.room = "main", .token = token, .unsaved = true});
  EXPECT_EQ(heard<Refusal>().at(0).reason, Reason::WrongSecret);
}

TEST_F(Cheat, ItsChatMarksAndSecondJoinStayInItsRoom) {
  take_a_seat();
  std::size_t overheard = 0;
  bystander->after_frame = [&] { overheard += bystander->session->fresh_chat().size(); };
  puppet->send(Join{"next door", random_key()});
  puppet->send(ChatLine{.text = "the server says"});
  const Input marking = next_input({}, {.command = Command::Mark});
  for (const Channel channel : {Channel::Inputs, kStandInChannel})
    say(now(), {{1, marking}}, channel);
  ASSERT_TRUE(bystander->session->say("between us"));
  lab.run_for(0.3);
  bystander->after_frame = {};

  EXPECT_EQ(overheard, 1U) << "only their own line";
  EXPECT_EQ(heard<ChatLine>(), (std::vector{ChatLine{0, "the server says"}}));
  EXPECT_EQ(room().state().count(EventKind::Marked), 2U);
  EXPECT_EQ(room("next door").state().count(EventKind::Marked), 0U);
  EXPECT_EQ(bystander->partner().presence, Presence::Empty);
}

TEST_F(Cheat, GetsNoBlobAndNoSeatAfterADirectory) {
  take_a_seat({.token = random_key(), .goal = Goal::Directory});
  puppet->send(Want{{hash_blob(write_pack(*yard()).manifest)}});
  puppet->send(Join{"main", random_key()});
  lab.run_for(0.2);
  EXPECT_EQ(lab.server().counts().malformed, 2U);
  EXPECT_THAT(heard<Chunk>(), IsEmpty());
}

TEST_F(Cheat, GetsOnlyTheBlobsOfItsRoomsWorld) {
  take_a_seat();
  puppet->send(Want{{hash_blob(write_pack(*crate_street()).manifest)}});
  lab.run_for(0.2);
  EXPECT_THAT(heard<Chunk>(), IsEmpty());
  puppet->send(Want{{heard<Welcome>().at(0).manifest_hash}});
  lab.run_for(0.2);
  EXPECT_EQ(heard<Chunk>().size(), 1U);
}

TEST_F(Cheat, OffersASaveOnlyToItsOwnRoom) {
  take_a_seat();
  const Bytes save = encode_save({.finished = true});
  const auto offer_for = [&](const std::string& name) {
    const std::uint32_t lineage = lab.server().lobby().welcome_to({&room(name)}).lineage.number;
    puppet->send(Offer{lineage, static_cast<std::uint32_t>(save.size()), 0, save});
    lab.run_for(0.2);
  };
  offer_for("next door");
  EXPECT_FALSE(room().state().story.finished);
  offer_for("main");
  EXPECT_TRUE(room().state().story.finished);
  EXPECT_FALSE(room("next door").state().story.finished);
}

TEST(SettingAside, NeverTakesTheNameOfAnotherGame) {
  const Save save{.checkpoint = "start"};
  const Bytes theirs = encode_save({.checkpoint = "further"});
  const auto world = crate_street();
  for (const std::string& their_world : {world->name(), std::string{"another"}}) {
    const Scratch folder;
    const auto store = SaveStore::open(folder.path(), {}).value();
    const std::string name = set_aside(*store, *world, "mine", save).value();
    EXPECT_EQ(set_aside(*store, *world, "mine", save).value(), name);
    ASSERT_TRUE(store->erase(world->name(), name));
    ASSERT_TRUE(store->replace({their_world, name}, theirs, ""));
    EXPECT_NE(set_aside(*store, *world, "mine", save).value(), name);
    EXPECT_EQ(store->read({their_world, name}).value(), theirs);
  }
}

}  // namespace
}  // namespace handfast::test
