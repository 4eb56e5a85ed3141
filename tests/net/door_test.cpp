#include <filesystem>
#include <vector>

#include "common/os/files.hpp"
#include "tests/net/hosting_rig.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Invites = HostingRig;

TEST_F(Invites, DeadAddressesAndStuckNamesDoNotDelayTheOneThatAnswers) {
  serve({}, world);
  Invite invite = lab.server().invite("attic").value();
  invite.addresses = {{"nowhere.test"}, {Lab::address(), 9}, {Lab::address()}};
  const auto unknown = [](const std::string&) -> Result<IpAddress> { return fail("no such host"); };
  const Player& player = arrive({.address = write_invite(invite).value(), .resolver = unknown});
  ASSERT_EQ(player.phase(), Phase::Playing) << player.failure();
  EXPECT_EQ(room_of(player), "attic");
  EXPECT_LT(lab.now(), kMicrosPerSecond);
}

TEST_F(Invites, WhenNoneAnswersEveryAddressIsNamed) {
  const Player& player = join({.invite = Invite{{{Lab::address(), 8}, {Lab::address(), 9}}}});
  EXPECT_EQ(player.failure(), "cannot reach 127.0.0.1:8 or 127.0.0.1:9: no answer");
}

TEST_F(Invites, AnotherServerIsNeverToldTheSecret) {
  serve({}, world);
  const Invite invite = at_the_lab(lab.server().invite_to_new_private_room().value());
  serve({}, world);
  const Player& player = arrive({.invite = invite});
  EXPECT_EQ(kind(player), FailureKind::WrongServer);
  EXPECT_THAT(player.failure(), HasSubstr(invite.fingerprint));
  lab.run_for(1);
  EXPECT_EQ(lab.server().load().rooms + lab.server().counts().refusals, 0U);
}

TEST_F(Invites, TheirFingerprintOutranksAnIdentityPinnedToTheAddress) {
  serve({}, world);
  Player& player = arrive({.data_dir = homes[0].path()});
  serve({}, world);
  const Invite invite = at_the_lab(lab.server().invite().value());
  EXPECT_EQ(come_again(player, {.data_dir = homes[0].path(), .invite = invite}).phase(),
            Phase::Playing);
}

using PrivateRooms = HostingRig;

TEST_F(PrivateRooms, OpenOnlyForTheirSecretWhetherRunningClosedOrAfterARestart) {
  serve({.data_dir = data.path()}, world);
  Player& maker = arrive({.seek = Seek::NewPrivateRoom});
  const Invite invite = maker.session->invite().value();
  Invite forged = invite;
  forged.secret = random_room_secret();
  const auto expect_locked = [&] {
    EXPECT_EQ(kind(arrive({.room = invite.room})), FailureKind::WrongSecret);
    EXPECT_EQ(kind(arrive({.room = invite.room, .unsaved = true})), FailureKind::WrongSecret);
    EXPECT_EQ(kind(arrive({.invite = forged})), FailureKind::WrongSecret);
    Player& holder = arrive({.invite = invite});
    EXPECT_EQ(holder.phase(), Phase::Playing) << holder.failure();
    leave(holder);
  };
  expect_locked();
  leave(maker);
  expect_locked();
  restart({.data_dir = data.path()});
  expect_locked();
  EXPECT_FALSE(lab.server().invite(invite.room));

  ASSERT_TRUE(lab.server().shut_down());
  for (const auto& file : std::filesystem::directory_iterator{data.path()}) {
    const std::string text = os::read_text(file.path(), 1 << 20).value();
    EXPECT_THAT(text, Not(HasSubstr(to_hex(*invite.secret))));
    EXPECT_THAT(text, Not(HasSubstr(std::string(invite.secret->begin(), invite.secret->end()))));
  }
}

TEST_F(PrivateRooms, NobodyCanLockARoomThatWasOpen) {
  serve({.data_dir = data.path()}, world);
  leave(arrive({.room = "attic"}));
  const Player& taker = arrive({.invite = at_the_lab({{}, "attic", random_room_secret()})});
  EXPECT_THAT(taker.failure(), HasSubstr("is not private"));
  EXPECT_EQ(arrive({.room = "attic"}).phase(), Phase::Playing);
}

TEST_F(PrivateRooms, AHostedGameNeedsItsSecretAndShowsNoDirectory) {
  serve({.only_room = "ours", .only_room_secret = random_room_secret()}, world);
  EXPECT_THAT(arrive({.seek = Seek::Directory}).failure(), HasSubstr("ask for its invite"));
  EXPECT_EQ(arrive({.invite = at_the_lab(lab.server().invite().value())}).phase(), Phase::Playing);

  serve({.only_room = "ours"}, world);
  EXPECT_EQ(room_of(arrive({.seek = Seek::Directory})), "ours");
}

TEST_F(PrivateRooms, GuessingIsCutOffForAMinute) {
  serve({.limits = {.guesses_per_minute = 2}}, world);
  const Invite invite = at_the_lab(lab.server().invite_to_new_private_room().value());
  Invite forged = invite;
  forged.secret = random_room_secret();
  Player& guesser = arrive({.invite = forged});
  come_again(guesser, {.invite = forged});
  EXPECT_THAT(come_again(guesser, {.invite = invite}).failure(), HasSubstr("too many wrong"));
  EXPECT_EQ(arrive({.invite = invite}).phase(), Phase::Playing);
  lab.run_for(62);
  EXPECT_EQ(come_again(guesser, {.invite = invite}).phase(), Phase::Playing);
}

using Password = HostingRig;

TEST_F(Password, IsNeededToJoinOrBrowseAndOutlastsARestart) {
  const ServerOptions options{.data_dir = data.path(), .password = "open sesame\n"};
  serve(options, world);
  EXPECT_EQ(kind(arrive()), FailureKind::NeedsPassword);
  EXPECT_EQ(kind(arrive({.seek = Seek::Directory})), FailureKind::NeedsPassword);
  EXPECT_EQ(kind(arrive({.password = "Open sesame"})), FailureKind::WrongPassword);
  const Player& player = arrive({.password = " open sesame"});
  ASSERT_EQ(player.phase(), Phase::Playing) << player.failure();

  restart(options);
  EXPECT_TRUE(comes_true([&] { return player.session->counts().reconnects == 1; }));
  ASSERT_TRUE(lab.server().reconfigure({}));
  EXPECT_EQ(arrive().phase(), Phase::Playing);
}

TEST(Credentials, AProofHoldsForOneKeyAndOneHandshake) {
  KeyProof proof = prove_key(Key{1}, Bytes{1, 2, 3});
  EXPECT_TRUE(is_sound(proof, Bytes{1, 2, 3}));
  EXPECT_FALSE(is_sound(proof, Bytes{1, 2, 4}));
  proof.key = prove_key(Key{2}, {}).key;
  EXPECT_FALSE(is_sound(proof, Bytes{1, 2, 3}));

  const ServerOptions options;
  Doorkeeper door{options, Key{}};
  EXPECT_FALSE(door.check({.proof = proof}, Bytes{1, 2, 3}, kLoopback, 0));
}

using Bans = HostingRig;

TEST_F(Bans, FollowTheKeyToAnyNameAddressOrWindowAndOutlastARestart) {
  serve({.data_dir = data.path()}, world);
  Player& rude = arrive({.data_dir = homes[0].path(), .name = "Rude"});
  const Player& second_window = arrive({.room = "other", .data_dir = homes[0].path()});
  const Player& partner = arrive({.name = "Kind"});
  const Ban ban = lab.server().ban("rude", "spam").value();
  lab.run_for(0.5);
  EXPECT_THAT(rude.failure(), HasSubstr("banned from this server: spam"));
  EXPECT_EQ(kind(second_window), FailureKind::Banned);
  EXPECT_EQ(partner.partner().presence, Presence::Empty);

  restart({.data_dir = data.path()});
  EXPECT_EQ(kind(arrive({.data_dir = homes[0].path(), .name = "Sweet"})), FailureKind::Banned);
  EXPECT_EQ(lab.server().unban(ban.key.substr(0, 8)).value().name, "Rude");
  restart({.data_dir = data.path()});
  EXPECT_EQ(come_again(rude, {.data_dir = homes[0].path()}).phase(), Phase::Playing);
}

TEST_F(Bans, OfAnAddressAlsoKeepOutANewKeyFromIt) {
  serve({}, world);
  Player& rude = arrive({.name = "Rude"});
  ASSERT_TRUE(lab.server().ban("Rude", "", true));
  EXPECT_EQ(kind(come_again(rude)), FailureKind::Banned);
  EXPECT_EQ(arrive().phase(), Phase::Playing);
}

TEST_F(Bans, ADamagedListStopsTheServerRatherThanLetThemIn) {
  data.write(BanList::kFileName, "handfast bans 1\nnot a key\t-\t-\t-\n");
  EXPECT_THAT(lab.start_server(world, {.data_dir = data.path()}).error().message,
              HasSubstr("server-bans is damaged"));
}

class Browsing : public HostingRig {
 protected:
  void SetUp() override { serve(options, world); }

  ServerOptions options{.data_dir = data.path(),
                        .name = "Moonlit",
                        .message = "Be\nkind\x1b",
                        .more_worlds = {{yard()}}};
};

TEST_F(Browsing, ShowsOnlyRoomsThatAStrangerCouldJoinAndStaysFresh) {
  arrive({.room = "attic", .name = "Zoë", .world = yard()->name()});
  arrive({.room = "full"});
  arrive({.room = "full"});
  arrive({.seek = Seek::NewPrivateRoom});
  Player& player = arrive({.seek = Seek::Directory});
  const std::string place = yard()->street(yard()->object(yard()->start()).street).name;
  ASSERT_NE(player.session->directory(), nullptr);
  EXPECT_EQ(*player.session->directory(), (Directory{"Moonlit",
                                                     "Be kind?",
                                                     {"scene", yard()->name()},
                                                     {{"attic", yard()->name(), "Zoë", place}}}));

  arrive({.room = "cellar"});
  lab.run_for(30);
  EXPECT_EQ(player.session->directory()->rooms.size(), 2U);
  ASSERT_TRUE(player.session->choose({Seek::Room, "attic"}));
  EXPECT_EQ(settle(player).session->world()->name(), yard()->name());
  EXPECT_EQ(player.session->name_of(0), "Zoë");
}

TEST_F(Browsing, ThoseWhoSeekAPartnerAtOnceArePairedButNotWithSomeonesFriend) {
  arrive({.room = "waiting for a friend"});
  std::vector<Player*> seekers;
  for (int count = 0; count < 5; ++count) seekers.push_back(&set_out({.seek = Seek::Partner}));
  seekers.push_back(&set_out({.seek = Seek::Partner, .world = yard()->name()}));
  for (Player* seeker : seekers) ASSERT_EQ(settle(*seeker).phase(), Phase::Playing);
  std::vector<std::size_t> sizes;
  for (const RoomListing& room : lab.server().list()) sizes.push_back(room.players.size());
  EXPECT_THAT(sizes, testing::UnorderedElementsAre(1, 2, 2, 1, 1));
}

TEST_F(Browsing, OneWhoSeeksAPartnerIsStillFoundAfterARestart) {
  const Scratch folder;
  serve({.data_dir = folder.path()}, world);
  const Player& first = arrive({.seek = Seek::Partner});
  restart({.data_dir = folder.path()});
  ASSERT_TRUE(comes_true([&] { return lab.server().load().players == 1; }));
  arrive({.seek = Seek::Partner});
  EXPECT_TRUE(comes_true([&] { return first.partner().presence == Presence::Here; }));
  lab.stop_server();
}

TEST_F(Browsing, ARoomKeepsItsWorldAcrossARestartAndAnotherWorldsReload) {
  EXPECT_THAT(arrive({.world = "moon"}).failure(),
              AllOf(HasSubstr("no world 'moon'"), HasSubstr("scene")));
  const Invite invite = at_the_lab(lab.server().invite_to_new_private_room(yard()->name()).value());
  leave(arrive({.room = "attic", .world = yard()->name()}));
  restart(options);
  const Player& invited = arrive({.invite = invite});
  const Player& by_name = arrive({.room = "attic"});
  const Player& in_the_first = arrive();
  lab.server().reload(edition_of(crate_street_without_crate()));
  lab.run_for(1);
  EXPECT_EQ(in_the_first.session->world()->find_object("crate"), nullptr);
  for (const Player* player : {&invited, &by_name}) {
    EXPECT_EQ(player->session->world()->name(), yard()->name());
  }
  EXPECT_EQ(lab.server().lobby().find_room("attic")->epoch(), 0);
}

using ServerLimits = HostingRig;

TEST_F(ServerLimits, OnAttemptsAndNamesSayWhy) {
  serve({.max_per_address = 1, .limits = {.attempts_per_minute = 1, .name_bytes = 4}}, world);
  Player& player = arrive({.name = "Zobeide"});
  EXPECT_THAT(player.failure(), HasSubstr("limit of 4 bytes"));
  EXPECT_EQ(come_again(player).phase(), Phase::Playing);
  EXPECT_THAT(come_again(player).failure(), HasSubstr("the limit is 2 a minute"));
  EXPECT_EQ(lab.server().counts().refusals_by_reason.at(Reason::TooManyAttempts), 1U);
  come_again(player);
  EXPECT_EQ(kind(come_again(player)), FailureKind::Unreachable);
  EXPECT_GT(lab.server().counts().turned_away, 0U);
  lab.run_for(60);
  EXPECT_EQ(come_again(player).phase(), Phase::Playing);
}

TEST_F(ServerLimits, OnConnectionsFromOneAddressSaysWhy) {
  serve({.max_per_address = 1, .limits = {.spare_connections = 0}}, world);
  Player& player = arrive();
  const auto seated = std::move(player.session);
  EXPECT_THAT(come_again(player).failure(), HasSubstr("too many connections"));
}

TEST_F(ServerLimits, OnHalfOpenConnectionsKeepsSlotsFreeForPlayers) {
  serve({.max_rooms = 1, .max_per_address = 2, .limits = {.half_open = 10}}, world);
  for (int machine = 0; machine < 80; ++machine) {
    lab.network().enter(lab.network().add_machine({}));
    Host::connect({kLoopback, kDefaultPort}).value().flush();
  }
  EXPECT_EQ(join().phase(), Phase::Playing);
  EXPECT_LT(lab.now(), 2 * kMicrosPerSecond);
  EXPECT_GE(lab.server().counts().turned_away, 50U);
}

TEST_F(ServerLimits, OnSavedRoomsRefusesNewOnesAndDeletesNothing) {
  const ServerOptions options{.data_dir = data.path(), .limits = {.saved_rooms = 1}};
  serve(options, world);
  leave(arrive({.room = "first"}));
  restart(options);
  EXPECT_THAT(arrive({.room = "second"}).failure(), HasSubstr("limit on saved rooms is 1"));
  EXPECT_EQ(arrive({.room = "second", .unsaved = true}).phase(), Phase::Playing);
  EXPECT_EQ(arrive({.room = "first"}).phase(), Phase::Playing);
}

TEST_F(ServerLimits, OnSavedRoomsForAnAddressOutlastsARestartAndSparesOthers) {
  const ServerOptions options{.data_dir = data.path(), .limits = {.saved_rooms_per_address = 2}};
  serve(options, world);
  Player& hoarder = arrive({.room = "first"});
  ASSERT_EQ(come_again(hoarder, {.room = "second"}).phase(), Phase::Playing);
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(come_again(hoarder, {.room = "third"}).failure(),
                HasSubstr("saved rooms were begun from your address (the limit is 2)"));
    restart(options);
  }
  EXPECT_EQ(come_again(hoarder, {.room = "third", .unsaved = true}).phase(), Phase::Playing);
  EXPECT_EQ(come_again(hoarder, {.room = "first"}).phase(), Phase::Playing);
  leave(arrive({.room = "a friend's"}));
  EXPECT_EQ(come_again(hoarder, {.room = "a friend's"}).phase(), Phase::Playing);

  leave(hoarder);
  ASSERT_TRUE(lab.server().shut_down());
  lab.stop_server();
  ASSERT_TRUE(SaveStore::open(data.path(), {}).value()->erase(world->name(), "second"));
  serve(options, world);
  EXPECT_EQ(come_again(hoarder, {.room = "third"}).phase(), Phase::Playing);
}

TEST_F(ServerLimits, ThatMakeNoSenseAreRefusedAtTheStart) {
  const auto fault = [&](ServerOptions options) {
    return lab.start_server(world, std::move(options)).error().message;
  };
  EXPECT_THAT(fault({.limits = {.packet_bytes = 100}}), HasSubstr("from 5000"));
  EXPECT_THAT(fault({.password = "  "}), HasSubstr("only blanks"));
  EXPECT_THAT(fault({.name = std::string(65, 'n')}), HasSubstr("longer than 64"));
  EXPECT_THAT(fault({.more_worlds = {{world}}}), HasSubstr("two of the server's worlds"));
}

}  // namespace
}  // namespace handfast::test
