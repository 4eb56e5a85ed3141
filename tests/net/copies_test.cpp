#include "common/saves/copies.hpp"

#include <utility>
#include <vector>

#include "common/saves/database.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/step.hpp"
#include "tests/net/hosting_rig.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

class Copies : public HostingRig {
 protected:
  // The guest plays alone on a server that then vanishes.
  Fixed play_elsewhere(double seconds) {
    serve({}, world);
    Player& player = arrive({.saves = guests});
    EXPECT_TRUE(comes_true([&] { return !guests->list().value().empty(); }));
    const Fixed left_at = push(player, seconds);
    lab.stop_server();
    player.session.reset();
    return left_at;
  }

  Player& host() {
    serve({.saves = hosts, .only_room = "main", .accepts_offered_saves = true}, world);
    return arrive({.saves = hosts});
  }

  [[nodiscard]] bool is_asked(const Player& player) {
    return comes_true([&] { return player.session->copy_question() != nullptr; });
  }

  // Where the crate is in each game of the store.
  std::vector<Fixed> crates_in(SaveStore& store) {
    std::vector<Fixed> crates;
    const std::vector<SaveSummary> games = store.list().value();
    for (const SaveSummary& game : games) {
      const Save save = decode_save(store.read({game.world, game.room}).value().value()).value();
      crates.push_back(crate_x(*world, restore(*world, save).state));
    }
    return crates;
  }

  std::shared_ptr<SaveStore> hosts = SaveStore::open(homes[0].path(), {}).value();
  std::shared_ptr<SaveStore> guests = SaveStore::open(homes[1].path(), {}).value();
};

TEST_F(Copies, EitherFriendCanHostNextTimeAndNobodyIsAsked) {
  Player& first = host();
  Player& second = arrive({.saves = guests});
  ASSERT_TRUE(comes_true([&] { return !guests->list().value().empty(); }));
  const Fixed left_at = push(first);
  leave(first);
  leave(second);

  std::swap(hosts, guests);
  Player& new_host = host();
  EXPECT_EQ(crate(new_host), left_at);
  const Fixed further = push(new_host, 3);
  const Player& late = arrive({.saves = guests});
  EXPECT_TRUE(comes_true([&] { return crates_in(*guests) == std::vector{further}; }));
  EXPECT_EQ(late.session->copy_question(), nullptr);
}

TEST_F(Copies, CarryASaveToAFreshServerThatTakesThem) {
  const Fixed left_at = play_elsewhere(2);
  serve({.accepts_offered_saves = true}, world);
  const Player& without = arrive();
  lab.run_for(3);
  const Player& with = arrive({.saves = guests});
  EXPECT_TRUE(comes_true([&] { return crate(without) == left_at && crate(with) == left_at; }));
  lab.run_for(2);
  EXPECT_EQ(with.session->copy_question(), nullptr);
  EXPECT_EQ(with.session->counts().desyncs + without.session->counts().desyncs, 0U);
  EXPECT_EQ(with.partner().presence, Presence::Here);
}

TEST_F(Copies, ThatDifferAreAskedAboutAndNeitherAnswerLosesOne) {
  const Fixed mine = play_elsewhere(1.5);
  Player& hosting = host();
  const Fixed theirs = push(hosting, 3);
  Player& guest = arrive({.saves = guests});
  ASSERT_TRUE(is_asked(guest));
  const CopyQuestion question = *guest.session->copy_question();
  EXPECT_GT(question.mine.saved_at, 0);
  EXPECT_EQ(question.mine.place, world->street(0).name);
  EXPECT_EQ(question.why_not_mine, "");
  lab.run_for(2);
  EXPECT_EQ(crates_in(*guests), std::vector{mine});

  ASSERT_TRUE(guest.session->answer(CopyAnswer::Mine));
  ASSERT_TRUE(comes_true([&] { return crate(hosting) == mine; }));
  EXPECT_THAT(crates_in(*hosts), testing::UnorderedElementsAre(mine, theirs));

  leave(guest);
  const Fixed later = push(hosting, 4);
  leave(hosting);
  host();
  ASSERT_TRUE(is_asked(come_again(guest, {.saves = guests})));
  ASSERT_TRUE(guest.session->answer(CopyAnswer::Theirs));
  lab.run_for(1);
  EXPECT_THAT(crates_in(*guests), testing::UnorderedElementsAre(mine, later));
}

TEST_F(Copies, ADedicatedServerKeepsTheSaveThatAnOfferReplaces) {
  const Fixed mine = play_elsewhere(1.5);
  serve({.saves = hosts, .accepts_offered_saves = true}, world);
  Player& first = arrive();
  lab.run_for(1);
  const Fixed theirs = push(first, 3);
  Player& guest = arrive({.saves = guests});
  ASSERT_TRUE(is_asked(guest));
  ASSERT_TRUE(guest.session->answer(CopyAnswer::Mine));
  ASSERT_TRUE(comes_true([&] { return crate(first) == mine; }));
  EXPECT_THAT(crates_in(*hosts), testing::UnorderedElementsAre(mine, theirs));
}

TEST_F(Copies, AreNotTakenByAServerUnlessItIsToldToAndTheyFit) {
  const Fixed mine = play_elsewhere(2);
  const std::vector<std::pair<ServerOptions, std::string>> cases{
      {{}, "does not take"},
      {{.accepts_offered_saves = true, .limits = {.offered_save_bytes = 10}}, "limit of 10 bytes"}};
  for (const auto& [options, why] : cases) {
    serve(options, world);
    Player& guest = arrive({.saves = guests});
    ASSERT_TRUE(is_asked(guest));
    EXPECT_THAT(guest.session->answer(CopyAnswer::Mine).error().message, HasSubstr(why));
    EXPECT_EQ(crate(guest), kCrateHome);
    leave(guest);
    EXPECT_EQ(crates_in(*guests), std::vector{mine});
  }
}

TEST_F(Copies, ADamagedOneIsReportedAndLeftAsItIs) {
  const Bytes damaged(40, 7);
  ASSERT_TRUE(guests->replace({"scene", "main"}, damaged, ""));
  const Player& hosting = host();
  Player& guest = arrive({.saves = guests});
  ASSERT_TRUE(comes_true([&] { return !guest.session->save_trouble().empty(); }));
  EXPECT_THAT(guest.session->save_trouble(), HasSubstr("no copy is kept here"));
  EXPECT_EQ(hosting.session->save_trouble(), "");
  push(guest);
  leave(guest);
  EXPECT_EQ(guests->read({"scene", "main"}).value(), damaged);
}

TEST_F(Copies, ALargeOneCrossesABadLink) {
  const Fixed left_at = play_elsewhere(2);
  Save save = decode_save(guests->read({"scene", "main"}).value().value()).value();
  for (int flag = 10'000; flag < 12'000; ++flag)
    save.flags.push_back("gone" + std::to_string(flag));
  ASSERT_TRUE(guests->replace({"scene", "main"}, encode_save(save), ""));
  serve({.accepts_offered_saves = true}, world);
  Player& guest = set_out({.saves = guests});
  set_link(guest, kVeryFar);
  settle(guest);
  EXPECT_TRUE(comes_true([&] { return crate(guest) == left_at; }));
  EXPECT_EQ(decode_save(lab.server().export_save("main").get().value()).value().flags, save.flags);
}

TEST_F(Copies, ARoomInWhichNothingIsDoneStaysBlank) {
  serve();
  const Player& player = join();
  join();
  lab.run_for(5);
  EXPECT_TRUE(is_blank(*yard(), player.session->confirmed()));
}

TEST_F(Copies, DifferIfOnlyOneHasFinished) {
  Save save = take_save(*world, initial_state(*world, world->start()));
  const BlobHash unfinished = progress_digest(*world, restore(*world, save).state);
  save.finished = true;
  EXPECT_NE(progress_digest(*world, restore(*world, save).state), unfinished);
}

TEST_F(Copies, ProgressThatTheMapsHaveNoPlaceForIsSetAsideToo) {
  const Save blank = take_save(*world, initial_state(*world, world->start()));
  Save orphaned = blank;
  orphaned.flags = {"of_a_street_that_is_gone"};
  ASSERT_TRUE(hosts->replace({world->name(), "main"}, encode_save(orphaned), ""));
  serve({.saves = hosts}, world);
  arrive();
  ASSERT_TRUE(lab.server().import_save("main", encode_save(blank)).get());
  EXPECT_EQ(hosts->list().value().size(), 2U);
}

TEST_F(Copies, AnImportKeepsTheSaveOfAClosedRoom) {
  const Fixed left_at = play_elsewhere(1.5);
  serve({.saves = guests}, world);
  const State start = initial_state(*world, world->start());
  ASSERT_TRUE(lab.server().import_save("main", encode_save(take_save(*world, start))).get());
  EXPECT_THAT(crates_in(*guests), testing::UnorderedElementsAre(left_at, crate_x(*world, start)));
}

class Administering : public HostingRig {
 protected:
  void SetUp() override { serve({.data_dir = data.path()}, world); }
  Server& server() { return lab.server(); }
};

TEST_F(Administering, ListsSaysAndKicks) {
  Player& first = arrive({.name = "Twin"});
  const Player& second = arrive({.room = "attic", .name = "twin"});
  std::string heard;
  first.after_frame = [&] {
    for (const ChatLine& line : first.session->fresh_chat()) heard += line.text;
  };
  EXPECT_EQ(server().say("to all.").value(), 2U);
  EXPECT_EQ(server().say("upstairs.", "Attic").value(), 1U);
  EXPECT_FALSE(server().say("nobody", "cellar"));
  lab.run_for(0.2);
  EXPECT_EQ(heard, "to all.");

  EXPECT_THAT(server().kick("twin", "").error().message, HasSubstr("give the key"));
  ASSERT_TRUE(server().kick(server().list().at(0).players.at(0).key, "too loud"));
  lab.run_for(0.2);
  EXPECT_THAT(second.failure(), HasSubstr("removed from the room: too loud"));
  EXPECT_EQ(server().load().rooms, 1U);
  EXPECT_EQ(server().load().players, 1U);
  EXPECT_GT(server().counts().bytes_out, 0U);
}

TEST_F(Administering, DrainingOpensNoRoomsButLetsAFriendIn) {
  arrive();
  server().drain();
  EXPECT_THAT(arrive({.room = "new"}).failure(), HasSubstr("about to stop"));
  EXPECT_EQ(arrive().phase(), Phase::Playing);
}

TEST_F(Administering, ASaveMovesToARunningRoomOrAClosedOne) {
  Player& pusher = arrive();
  const Fixed left_at = push(pusher);
  const Bytes save = server().export_save("main").get().value();
  const Player& other_room = arrive({.room = "running"});
  ASSERT_TRUE(server().import_save("running", save).get());
  ASSERT_TRUE(server().import_save("closed", save).get());
  EXPECT_EQ(server().export_save("closed").get().value(), save);
  EXPECT_EQ(crate(arrive({.room = "closed"})), left_at);
  EXPECT_EQ(crate(other_room), left_at);

  EXPECT_FALSE(server().import_save("running", ByteView{save}.first(save.size() - 9)).get());
  EXPECT_THAT(server().export_save("none").get().error().message, HasSubstr("has no save"));
}

TEST_F(Administering, ABackupServesTheSameInvitesSavesAndBans) {
  Player& player = arrive({.seek = Seek::NewPrivateRoom});
  const Invite invite = player.session->invite().value();
  const Fixed left_at = push(player);
  ASSERT_TRUE(server().ban(std::string(20, 'a'), ""));
  ASSERT_TRUE(server().back_up(homes[0] / "backup").get());
  EXPECT_THAT(server().back_up(homes[0] / "backup").get().error().message, HasSubstr("not empty"));
  leave(player);

  serve({.data_dir = homes[0] / "backup"}, world);
  EXPECT_EQ(kind(arrive({.room = invite.room})), FailureKind::WrongSecret);
  EXPECT_EQ(crate(arrive({.invite = invite})), left_at);
  EXPECT_EQ(server().bans().size(), 1U);
}

TEST_F(Administering, OnlyAnExpiryDeletesSavesAndOnlyOldOnesOfItsOwnWorlds) {
  for (const char* room : {"old", "recent", "elsewhere"}) leave(arrive({.room = room}));
  ASSERT_TRUE(server().shut_down());
  Database database{data / "saves.sqlite"};
  database.run("UPDATE saves SET saved_at = saved_at - 86400 * iif(room = 'recent', 29, 31)");
  database.run("UPDATE saves SET world = 'moon' WHERE room = 'elsewhere'");
  const auto rooms_after = [&](std::optional<unsigned> days) {
    serve({.data_dir = data.path(), .expire_saves_after_days = days}, world);
    lab.run_for(2);
    EXPECT_TRUE(server().flush_saves());
    return database.number_from("SELECT count(*) FROM saves");
  };
  EXPECT_EQ(rooms_after(std::nullopt), 3);
  EXPECT_EQ(rooms_after(30), 2);
  EXPECT_FALSE(server().export_save("old").get());
  EXPECT_EQ(server().load().saved_rooms, 1U);
}

TEST_F(Administering, AnEditedRoomReachesItsPlayers) {
  const Player& player = arrive();
  ASSERT_TRUE(
      server().edit_room("main", {.x = 20, .y = player.self().body.position.y.to_double()}));
  lab.run_for(0.5);
  EXPECT_EQ(player.self().body.position.x, 20_fx);
  EXPECT_EQ(player.session->counts().desyncs, 0U);
}

}  // namespace
}  // namespace handfast::test
