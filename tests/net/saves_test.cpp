#include <filesystem>
#include <vector>

#include "common/saves/database.hpp"
#include "tests/net/played.hpp"
#include "tests/support/bad_disk.hpp"

namespace handfast::testkit {
namespace {

using testing::HasSubstr;

class SavedRooms : public Played {
 protected:
  void SetUp() override { serve(crate_street(), {.is_saved = true}); }

  // As after a crash, once the seats are no longer held.
  void restart() {
    game->kill_server();
    std::filesystem::remove(game->data_folder() / "server-seats");
    game->start_server();
  }

  void begin(const Visit& visit = {}) {
    pair = {arrive(visit), arrive(visit)};
    ASSERT_EQ(phase(pair[0]), "playing") << failure(pair[0]);
  }

  void push(double seconds = 2) {
    for (Player& player : pair) player.hold(kRight);
    pass(seconds);
    for (Player& player : pair) player.hold(kNothing);
    EXPECT_GT(crate(), kCrateHome);
  }

  void leave() {
    for (Player& player : pair) player.leave();
    pass(0.05);
  }

  double crate() { return crate_in(pair[0].confirmed()); }
  double crate_in_room() { return crate_in(game->state()); }
  double crate_on_disk() { return crate_in(game->saved()); }

  std::vector<Player> pair;
};

TEST_F(SavedRooms, AChangeIsHandedToTheDiskWithinASecondEvenWhileMoreFollow) {
  begin();
  push(1.5);
  for (Player& player : pair) player.hold(kRight);
  for (int round = 0; round < 4; ++round) {
    const double then = crate_in_room();
    pass(0.9);
    EXPECT_GT(crate_on_disk(), then);
  }
}

TEST_F(SavedRooms, AreSavedAtShutdownAndHeldSeatsResumeThem) {
  begin();
  push();
  const double at_shutdown = crate_in_room();
  game->stop_server();
  EXPECT_EQ(crate_on_disk(), at_shutdown);

  game->start_server();
  wait_for_phase(pair[0], "reconnecting");
  wait_for_phase(pair[0], "playing");
  EXPECT_NEAR(crate(), at_shutdown, 0.5);
  EXPECT_EQ(pair[0].connection().desyncs, 0U);
}

TEST_F(SavedRooms, FleetingSeatsKeepNobodyOutAfterACrash) {
  begin({.is_fleeting = true});
  push();
  for (Player& player : pair) player.crash();
  game->kill_server();
  game->start_server();
  begin();
  EXPECT_GT(crate(), kCrateHome);
}

TEST_F(SavedRooms, AreSavedWhenTheyCloseAndResumedByName) {
  begin();
  push();
  const double left_at = crate_in_room();
  leave();
  ASSERT_EQ(game->server().rooms, 0U);
  restart();
  EXPECT_GE(crate_on_disk(), left_at);
  begin({.room = " MAIN"});
  EXPECT_NEAR(crate(), left_at, 0.5);
  EXPECT_EQ(self(pair[0]).checkpoint, "further");
  begin({.room = "another"});
  EXPECT_EQ(crate(), kCrateHome);
}

TEST_F(SavedRooms, AnUnsavedRoomNeitherReadsNorWritesTheSaveOfItsName) {
  begin();
  push();
  leave();
  restart();
  const double saved = crate_on_disk();
  begin({.is_unsaved = true});
  EXPECT_EQ(crate(), kCrateHome);
  leave();
  restart();
  EXPECT_EQ(crate_on_disk(), saved);
}

TEST_F(SavedRooms, MayBeginAtACheckpointOnlyOnceTheyHaveReachedIt) {
  EXPECT_THAT(failure(arrive({.checkpoint = "further"})), HasSubstr("has not reached it"));
  begin();
  push();
  leave();
  for (const char* name : {"start", "further"}) {
    begin({.checkpoint = name});
    EXPECT_EQ(self(pair[0]).checkpoint, name);
    EXPECT_GT(crate(), kCrateHome);
    leave();
  }
  EXPECT_EQ(phase(arrive({.room = "another", .checkpoint = "further"})), "failed");
}

TEST_F(SavedRooms, PlayGoesOnWhileSavingFailsAndThePlayersAreTold) {
  // Under root the guard acts as another user, who must be able to reach the folder.
  std::filesystem::permissions(game->data_folder().parent_path(), std::filesystem::perms::all);
  begin();
  {
    const test::ReadOnlyFolder guard{game->data_folder()};
    push();
    EXPECT_THROW(crate_on_disk(), Failure);
    pass(0.5);
    EXPECT_EQ(pair[1].connection().save_trouble, "the folder is read-only");
    EXPECT_EQ(phase(pair[1]), "playing");
  }
  ASSERT_NO_THROW(crate_on_disk());
  pass(0.5);
  EXPECT_EQ(pair[1].connection().save_trouble, "");
  EXPECT_GT(crate_on_disk(), kCrateHome);
}

TEST_F(SavedRooms, ADamagedSaveClosesOnlyItsOwnRoom) {
  begin();
  leave();
  restart();
  Database{game->data_folder() / "saves.sqlite"}.run("UPDATE saves SET save = x'00'");
  EXPECT_THAT(failure(arrive()), HasSubstr("cannot open room 'main': the save is damaged"));
  EXPECT_EQ(phase(arrive({.room = "another"})), "playing");
}

}  // namespace
}  // namespace handfast::testkit
