#include "client/predict/offline_session.hpp"
#include "common/saves/database.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/bad_disk.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

class SavedRooms : public Rig {
 protected:
  void SetUp() override { restart(); }
  void TearDown() override { lab.stop_server(); }

  // As after a crash, once the seats are no longer held.
  void restart() {
    lab.stop_server();
    std::filesystem::remove(data / "server-seats");
    serve({.data_dir = data.path()}, world);
  }

  void begin(const OnlineOptions& options = {}) {
    pair = {&join(options), &join(options)};
    ASSERT_EQ(pair[0]->phase(), Phase::Playing) << pair[0]->failure();
  }

  void push(double seconds = 2) {
    for (Player* player : pair) player->intent = kPushing;
    lab.run_for(seconds);
    for (Player* player : pair) player->intent = {};
    EXPECT_GT(crate(), kCrateHome);
  }

  void leave() {
    for (Player* player : pair) player->session.reset();
    lab.run_for(0.05);
  }

  Fixed crate() { return crate_x(*world, pair[0]->session->confirmed()); }
  Fixed crate_in_room() {
    return crate_x(*world, lab.server().lobby().rooms_with_players().at(0)->state());
  }

  Fixed crate_on_disk() {
    const Bytes bytes = SaveFile{data.path()}.read({"scene", "main"}).value().value();
    return crate_x(*world, restore(*world, decode_save(bytes).value()).state);
  }

  Scratch data;
  std::shared_ptr<const World> world = crate_street();
  std::array<Player*, kSeats> pair{};
};

TEST_F(SavedRooms, AChangeIsHandedToTheDiskWithinASecondEvenWhileMoreFollow) {
  begin();
  push(1.5);
  for (Player* player : pair) player->intent = kPushing;
  for (int round = 0; round < 4; ++round) {
    const Fixed then = crate_in_room();
    lab.run_for(0.9);
    ASSERT_TRUE(lab.server().flush_saves());
    EXPECT_GT(crate_on_disk(), then);
  }
}

TEST_F(SavedRooms, AreSavedAtShutdownAndHeldSeatsResumeThem) {
  begin();
  push();
  const Fixed at_shutdown = crate_in_room();
  ASSERT_TRUE(lab.server().shut_down());
  EXPECT_EQ(crate_on_disk(), at_shutdown);

  serve({.data_dir = data.path()}, world);
  ASSERT_TRUE(reaches(*pair[0], Phase::Reconnecting) && reaches(*pair[0], Phase::Playing));
  EXPECT_NEAR(crate().to_double(), at_shutdown.to_double(), 0.5);
  EXPECT_EQ(pair[0]->session->counts().desyncs, 0U);
}

TEST_F(SavedRooms, FleetingSeatsKeepNobodyOutAfterACrash) {
  begin({.is_fleeting = true});
  push();
  for (Player* player : pair) crash(*player);
  serve({.data_dir = data.path()}, world);
  begin();
  EXPECT_GT(crate(), kCrateHome);
}

TEST_F(SavedRooms, AreSavedWhenTheyCloseAndResumedByName) {
  begin();
  push();
  const Fixed left_at = crate_in_room();
  leave();
  ASSERT_EQ(lab.server().lobby().room_count(), 0U);
  restart();
  EXPECT_GE(crate_on_disk(), left_at);
  begin({.room = " MAIN"});
  EXPECT_NEAR(crate().to_double(), left_at.to_double(), 0.5);
  EXPECT_EQ(world->object(pair[0]->self().checkpoint).name, "further");
  begin({.room = "another"});
  EXPECT_EQ(crate(), kCrateHome);
}

TEST_F(SavedRooms, AnUnsavedRoomNeitherReadsNorWritesTheSaveOfItsName) {
  begin();
  push();
  leave();
  restart();
  const Fixed saved = crate_on_disk();
  begin({.unsaved = true});
  EXPECT_EQ(crate(), kCrateHome);
  leave();
  restart();
  EXPECT_EQ(crate_on_disk(), saved);
}

TEST_F(SavedRooms, MayBeginAtACheckpointOnlyOnceTheyHaveReachedIt) {
  EXPECT_THAT(join({.checkpoint = "further"}).failure(), HasSubstr("has not reached it"));
  begin();
  push();
  leave();
  for (const char* name : {"start", "further"}) {
    begin({.checkpoint = name});
    EXPECT_EQ(world->object(pair[0]->self().checkpoint).name, name);
    EXPECT_GT(crate(), kCrateHome);
    leave();
  }
  EXPECT_EQ(join({.room = "another", .checkpoint = "further"}).phase(), Phase::Failed);
}

TEST_F(SavedRooms, PlayGoesOnWhileSavingFailsAndThePlayersAreTold) {
  begin();
  {
    const ReadOnlyFolder guard{data.path()};
    push();
    EXPECT_FALSE(lab.server().flush_saves());
    lab.run_for(0.5);
    EXPECT_EQ(pair[1]->session->save_trouble(), "the folder is read-only");
    EXPECT_EQ(pair[1]->phase(), Phase::Playing);
  }
  ASSERT_TRUE(lab.server().flush_saves());
  lab.run_for(0.5);
  EXPECT_EQ(pair[1]->session->save_trouble(), "");
  EXPECT_GT(crate_on_disk(), kCrateHome);
}

TEST_F(SavedRooms, ADamagedSaveClosesOnlyItsOwnRoom) {
  begin();
  leave();
  restart();
  Database{data / "saves.sqlite"}.run("UPDATE saves SET save = x'00'");
  EXPECT_THAT(join().failure(), HasSubstr("cannot open room 'main': the save is damaged"));
  EXPECT_EQ(join({.room = "another"}).phase(), Phase::Playing);
}

TEST_F(SavedRooms, GoOnOfflineBesideTheServerButNeverInBothPlaces) {
  const auto saves = SaveStore::open(data.path(), {}).value();
  begin();
  push();
  EXPECT_FALSE(OfflineSession::open(world, {.saves = saves}));
  leave();
  ASSERT_TRUE(lab.server().flush_saves());

  auto offline = OfflineSession::open(world, {.saves = saves}).value();
  EXPECT_GT(crate_x(*world, offline->current()), kCrateHome);
  EXPECT_THAT(join().failure(), HasSubstr("being played in another window"));
  offline.reset();
  ASSERT_TRUE(saves->flush());
  EXPECT_EQ(join().phase(), Phase::Playing);
}

TEST_F(SavedRooms, ASecondServerOnTheFolderIsRefused) {
  const auto second = Server::open(world, {.port = 1, .data_dir = data.path()}, lab.now());
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error().message, HasSubstr("another server is using"));
}

}  // namespace
}  // namespace handfast::test
