#include <set>

#include "client/predict/session_recorder.hpp"
#include "common/replay/replay.hpp"
#include "server/room_recorders.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::ElementsAre;

// A marker in the first street gives every later object another id.
Edition edition_with_markers(int count) {
  SceneLayout layout = crate_street_layout();
  for (int marker = 0; marker < count; ++marker) {
    layout.objects.insert(layout.objects.begin(),
                          Prop::at(ObjectClass::Marker, "a" + std::to_string(marker), 2, 5));
  }
  return edition_of(shared_world(layout));
}

class Reloading : public Rig {
 protected:
  void begin(const ServerOptions& options = {}, const LinkProfile& link = kNear,
             SessionObserver* observer = nullptr) {
    serve(options, crate_street());
    pair = {&join({.observer = observer}, link), &join({}, link)};
    for (Player* player : pair) player->intent = kPushing;
    lab.run_for(2);
    for (Player* player : pair) player->intent = {};
    lab.run_for(1);
  }

  [[nodiscard]] bool both_show(const std::string& object) {
    return lab.run_until(
        [&] {
          return std::ranges::all_of(pair, [&](const Player* player) {
            return player->session->world()->find_object(object) != nullptr;
          });
        },
        10);
  }

  void expect_clean_play() {
    for (const Player* player : pair) {
      const OnlineCounts counts = player->session->counts();
      EXPECT_EQ(player->phase(), Phase::Playing);
      EXPECT_EQ(counts.desyncs + counts.reconnects + counts.malformed, 0U);
    }
    EXPECT_EQ(lab.server().counts().malformed, 0U);
  }

  std::array<Player*, kSeats> pair{};
};

TEST_F(Reloading, LeavesEverythingWhereItStoodAndSendsOnlyWhatChanged) {
  begin();
  ASSERT_TRUE(join_hands(*pair[0], *pair[1]));
  pair[0]->intent.tapped = bit(Button::Use);
  lab.run_for(1);
  const OnlineSession& session = *pair[0]->session;
  const State before = session.confirmed();
  const Fixed crate = crate_x(*session.world(), before);
  const auto downloaded = session.counts().blobs_downloaded;
  pair[0]->after_frame = [&] {
    EXPECT_EQ(session.status().phase, Phase::Playing);
    EXPECT_EQ(pair[0]->partner().presence, Presence::Here);
  };

  lab.server().reload(edition_with_markers(1));
  ASSERT_TRUE(both_show("a0"));
  lab.run_for(1);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    EXPECT_EQ(session.confirmed().runners[seat].body.place(), before.runners[seat].body.place());
    EXPECT_EQ(session.confirmed().runners[seat].input, before.runners[seat].input);
  }
  EXPECT_EQ(session.confirmed().link.grip, Grip::Carrying);
  EXPECT_EQ(crate_x(*session.world(), session.confirmed()), crate);
  EXPECT_EQ(session.counts().blobs_downloaded - downloaded, 2U) << "the manifest and one street";

  for (Player* player : pair) player->intent = kPushing;
  lab.run_for(2);
  EXPECT_GT(crate_x(*session.world(), session.confirmed()), crate + 1_fx);
  expect_clean_play();
  pair[0]->after_frame = {};
}

TEST_F(Reloading, AgainAndAgainOnABadLinkEndsInTheLastWorld) {
  begin({}, kFar);
  for (Player* player : pair) player->intent = kPushing;
  for (int count = 1; count <= 20; ++count) {
    lab.server().reload(edition_with_markers(count));
    lab.run_for(0.04 * count);  // so that one meets each stage of fetching the one before
  }
  ASSERT_TRUE(both_show("a19"));
  lab.run_for(2);
  expect_clean_play();
}

TEST_F(Reloading, ReachesAPlayerWhoWasAwayForIt) {
  begin();
  set_link(*pair[1], kCut);
  lab.run_for(15);
  lab.server().reload(edition_with_markers(1));
  set_link(*pair[1], kNear);
  ASSERT_TRUE(both_show("a0"));
  EXPECT_TRUE(join_hands(*pair[0], *pair[1]));
  EXPECT_EQ(pair[1]->session->counts().desyncs, 0U);
}

TEST_F(Reloading, AnObjectThatIsDeletedAndPutBackIsWhereItWasLeft) {
  begin();
  const OnlineSession& session = *pair[0]->session;
  const Fixed crate = crate_x(*session.world(), session.confirmed());
  lab.server().reload(edition_of(crate_street_without_crate()));
  lab.run_for(1);
  ASSERT_EQ(session.world()->find_object("crate"), nullptr);
  lab.server().reload(edition_of(crate_street()));
  ASSERT_TRUE(both_show("crate"));
  EXPECT_EQ(crate_x(*session.world(), session.confirmed()), crate);
}

TEST_F(Reloading, IsANewEpochAndStageInTheReplaysOfBothEnds) {
  const Scratch folder;
  {
    const auto rooms = RoomRecorders::create(folder.path(), *crate_street(), {}).value();
    const auto player = SessionRecorder::create_if_asked(folder / "player.replay", {}).value();
    begin({.rooms = {.observer = rooms.get()}}, kNear, player.get());
    lab.server().reload(edition_with_markers(1));
    lab.run_for(2);
    pair[0]->session.reset();
    lab.stop_server();
  }
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator{folder.path()}) {
    ++files;
    const auto recording = replay::Replay::load(file.path()).value();
    std::set<Epoch> epochs;
    for (const replay::Replay::Chapter& chapter : recording.chapters()) {
      epochs.insert(chapter.epoch);
      const World world = read_pack(replay::read_stage(chapter.stage)).value();
      EXPECT_EQ(world.find_object("a0") != nullptr, chapter.epoch == 1);
      const auto frames = replay::read_chapter(chapter.record).value();
      for (const replay::Frame& frame : frames) {
        ASSERT_TRUE(state_from(world, frame.tick, frame.facts));
      }
    }
    EXPECT_THAT(epochs, ElementsAre(0, 1));
  }
  EXPECT_EQ(files, 2);
}

std::shared_ptr<const World> world_of_streets(int count) {
  const auto sample = crate_street();
  std::vector<Street> streets{sample->streets().begin(), sample->streets().end()};
  for (Street copy = streets.back(); std::ssize(streets) < count;) {
    copy.name = streets.back().next_name = "street_" + std::to_string(streets.size());
    streets.push_back(copy);
  }
  return std::make_shared<const World>(World::assemble("long", std::move(streets)).value());
}

using LargeWorld = Rig;

TEST_F(LargeWorld, AThousandStreetsArriveWithSteadyProgress) {
  serve({}, world_of_streets(1000));
  Player& player = join({.room = "first"});
  std::vector<double> shown;
  player.after_frame = [&] {
    if (player.phase() == Phase::Loading) shown.push_back(player.session->status().progress);
  };
  set_link(player, {.round_trip_ms = 60, .jitter_ms = 5, .loss_percent = 1});
  const Micros began_at = lab.now();
  start(player, {});
  player.after_frame = {};

  ASSERT_EQ(player.phase(), Phase::Playing);
  EXPECT_EQ(player.session->world()->streets().size(), 1000U);
  EXPECT_EQ(player.session->counts().reconnects, 0U);
  EXPECT_LT(lab.now() - began_at, 15 * kMicrosPerSecond) << "on the lab's clock";
  EXPECT_TRUE(std::ranges::is_sorted(shown));
  std::set<int> tenths;
  for (const double progress : shown) tenths.insert(static_cast<int>(progress * 10));
  EXPECT_GE(tenths.size(), 10U);
}

}  // namespace
}  // namespace handfast::test
