#include <set>

#include "client/predict/session_recorder.hpp"
#include "common/net/delta.hpp"
#include "common/replay/replay.hpp"
#include "server/room_recorders.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/kit/long_city.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::ElementsAre;

using Editions = Rig;

TEST_F(Editions, EachIsANewEpochAndStageInTheReplaysOfBothEnds) {
  const Scratch folder;
  {
    const auto rooms = RoomRecorders::create(folder.path(), edition_of(crate_street()), {}).value();
    const auto player = SessionRecorder::create_if_asked(folder / "player.replay", {}).value();
    serve({.rooms = {.observer = rooms.get()}}, crate_street());
    Player& recorded = join({.observer = player.get()});
    recorded.intent = join().intent = kPushing;
    lab.run_for(3);
    // A marker in the first street gives every later object another id.
    SceneLayout layout = crate_street_layout();
    layout.objects.insert(layout.objects.begin(), Prop::at(ObjectClass::Marker, "a0", 2, 5));
    lab.server().reload(edition_of(shared_world(layout)));
    lab.run_for(2);
    recorded.session.reset();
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

TEST_F(LargeWorld, ARoomThatNearsTheMostThatASnapshotHoldsIsWarnedOnce) {
  for (const std::size_t streets : {10, 2300}) {
    const LongCity city{streets};
    ASSERT_LT(facts_of(city.state()).size(), kMaxFacts);
    serve({.only_room = "long", .first_state = city.state()}, city.world());
    Player player;
    std::vector<std::string> notices;
    player.after_frame = [&] {
      for (const ChatLine& line : player.session->fresh_chat()) notices.push_back(line.text);
    };
    player.move_into(lab, kNear);
    start(player, {.predicts = false});
    lab.run_for(3);
    lab.set_frame(player.machine, {});
    EXPECT_EQ(player.phase(), Phase::Playing);
    EXPECT_THAT(notices, testing::Each(testing::HasSubstr("past 65536 nobody can play it")));
    EXPECT_EQ(notices.size(), streets > 10 ? 1U : 0U) << facts_of(city.state()).size();
  }
}

}  // namespace
}  // namespace handfast::test
