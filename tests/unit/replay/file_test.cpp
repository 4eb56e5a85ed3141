#include <gmock/gmock.h>

#include "client/predict/offline_session.hpp"
#include "client/predict/session_recorder.hpp"
#include "common/base/random.hpp"
#include "common/os/files.hpp"
#include "server/room_recorders.hpp"
#include "tests/lab/trial.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/replay/take.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using replay::Frame;
using replay::Replay;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Bytes file_of(const Take& take) {
  Bytes file = replay::preamble();
  append(file, records_of(*take.world, take.frames));
  return file;
}

std::string refusal_of(Bytes file) {
  const auto replay = Replay::parse(std::move(file));
  return replay ? "none" : replay.error().message;
}

std::vector<Frame> first_of(const std::vector<Frame>& frames, std::size_t count) {
  return {frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(count)};
}

TEST(ReplayFile, CutAnywhereItPlaysEveryWholeChapter) {
  const Take take{150};
  const Bytes file = file_of(take);
  std::map<std::size_t, std::size_t> frames_by_end;
  for (const std::size_t count : {60, 120, 150}) frames_by_end[file_of(Take{count}).size()] = count;

  for (std::size_t size = 0; size <= file.size(); ++size) {
    const auto replay = Replay::parse({file.data(), file.data() + size});
    ASSERT_EQ(replay.has_value(), size >= frames_by_end.begin()->first) << size;
    if (!replay) continue;
    const auto [end, count] = *std::prev(frames_by_end.upper_bound(size));
    ASSERT_EQ(replay->frames(), count) << size;
    ASSERT_EQ(replay->is_cut_short(), size != end) << size;
    if (size % 100 == 0) {
      ASSERT_TRUE(frames_in(*replay) == first_of(take.frames, count)) << size;
    }
  }
}

TEST(ReplayFile, ZerosAtItsEndAreACut) {
  Bytes file = file_of(Take{60});
  file.resize(file.size() + 4096);
  const auto replay = Replay::parse(file);
  ASSERT_TRUE(replay);
  EXPECT_EQ(replay->frames(), 60U);
  EXPECT_TRUE(replay->is_cut_short());
}

TEST(ReplayFile, AChangeToAnyByteIsRefused) {
  const Bytes file = file_of(Take{70});
  ASSERT_EQ(refusal_of(file), "none");
  for (std::size_t at = replay::preamble().size(); at < file.size(); ++at) {
    Bytes damaged = file;
    damaged[at] ^= 1U << (at % 8);
    ASSERT_THAT(refusal_of(damaged), HasSubstr("it is damaged")) << at;
  }
}

TEST(ReplayFile, EachOtherRefusalNamesItsCause) {
  const Take take{10};
  EXPECT_EQ(refusal_of({}), "it is not a Handfast replay");
  EXPECT_EQ(refusal_of(Bytes(500, 'x')), "it is not a Handfast replay");
  EXPECT_EQ(refusal_of(replay::preamble()), "it ends before its first tick");

  Bytes newer = file_of(take);
  newer[12] = 2;
  EXPECT_EQ(refusal_of(newer), "it is a replay in format 2, and this Handfast reads format 1");

  Bytes worldless = replay::preamble();
  append(worldless, replay::write_chapter(take.frames));
  EXPECT_EQ(refusal_of(worldless), "it has no world");

  for (const Bytes& record : {replay::framed({}), replay::write_chapter(Take{61}.frames)}) {
    Bytes senseless = file_of(take);
    append(senseless, record);
    EXPECT_EQ(refusal_of(senseless), "one of its records makes no sense");
  }

  Scratch scratch;
  fs::resize_file(scratch.write("huge", ""), replay::kMaxFileBytes + 1);
  EXPECT_THAT(Replay::load(scratch / "huge").error().message, HasSubstr("it is larger than"));
}

TEST(ReplayFile, AChangedStateFailsItsHashWhateverTheChecksumSays) {
  const Take take{30};
  const Bytes sound = replay::write_chapter(take.frames);
  Random random{1};
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    Bytes record{sound.begin() + 16, sound.end()};
    record[random.next() % record.size()] = static_cast<std::uint8_t>(random.next());
    const auto outline = replay::outline_of(record);
    if (!outline || outline->is_stage) continue;
    const auto frames = replay::read_chapter(record);
    if (!frames) ++refused;
    for (std::size_t index = 0; frames && index < frames->size(); ++index) {
      ASSERT_TRUE((*frames)[index].facts == take.frames[index].facts) << trial;
    }
  }
  EXPECT_GT(refused, 500);
}

// It was recorded once and is never made again: it stands for the replays that people keep.
TEST(KeptReplay, StillDecodesToItsHashes) {
  const auto frames = frames_in(source_path("tests/fixtures/first-street.replay"));
  std::uint64_t states = 0;
  std::uint64_t inputs = 0;
  std::uint64_t events = 0;
  for (const Frame& frame : frames) {
    states = scramble(states + frame.tick) ^ hash_of(frame.facts);
    for (const Input& input : frame.inputs.value_or(TickInputs{}).seats) {
      inputs = scramble(inputs + pack_input(input));
    }
    for (const Event& event : frame.events) {
      events = scramble(events + event.tick) ^ static_cast<std::uint64_t>(event.kind);
    }
  }
  EXPECT_EQ(frames.size(), 901U);
  EXPECT_EQ(states, 15796427851233279165U);
  EXPECT_EQ(inputs, 15766001182216893881U);
  EXPECT_EQ(events, 8488562841808414112U);
}

class Recording : public testing::Test {
 protected:
  replay::Complain complain() {
    return [this](const Error& error) { complaints.push_back(error.message); };
  }

  void record(const Take& take, replay::ScribeLimits limits = {}) {
    replay::Scribe scribe{complain(), limits};
    replay::Recorder recorder{scribe, path};
    recorder.set_stage(replay::stage_of(write_pack(*take.world)));
    for (std::size_t index = 0; index < take.frames.size(); ++index) {
      recorder.add(take.states[index], take.frames[index].inputs, take.frames[index].events);
    }
  }

  std::unique_ptr<SessionRecorder> session_recorder() {
    return SessionRecorder::create_if_asked(path, complain()).value();
  }

  Scratch scratch;
  fs::path path = scratch / "game.replay";
  std::vector<std::string> complaints;
};

TEST_F(Recording, KeepsEveryStateInputAndEvent) {
  const Take take{1000};
  ASSERT_GT(take.states.back().count(EventKind::Jumped), 0U);
  record(take);
  EXPECT_TRUE(frames_in(path) == take.frames);
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(Recording, NeverReplacesAFile) {
  scratch.write("game.replay", "precious");
  record(Take{200});
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("game.replay: it already exists")));
  EXPECT_FALSE(SessionRecorder::create_if_asked(path, complain()));
  EXPECT_EQ(os::read_text(path, 100), "precious");
}

TEST_F(Recording, StopsAtTheSizeLimitAndSaysSoOnce) {
  const Take take{600};
  record(take, {.file_bytes = file_of(Take{120}).size()});
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("has reached its limit")));
  EXPECT_TRUE(frames_in(path) == first_of(take.frames, 120));
}

TEST_F(Recording, StopsRatherThanWaitForTheDisk) {
  record(Take{200}, {.waiting_records = 0});
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("the disk is too slow")));
}

TEST_F(Recording, AFileThatSomethingElseChangedIsLeftAlone) {
  auto file = os::GrowingFile::create(path).value();
  ASSERT_TRUE(file.append(Bytes{1, 2}));
  scratch.write("game.replay", "precious");
  EXPECT_FALSE(file.append(Bytes{3}));
  file.remove_if_empty();
  EXPECT_EQ(os::read_text(path, 100), "precious");
}

TEST_F(Recording, OfNothingLeavesNoFile) {
  auto recorder = session_recorder();
  EXPECT_TRUE(fs::exists(path));
  recorder.reset();
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(Recording, OfflineHasEveryTickOnceEvenAtALowFrameRate) {
  const Take take{601};
  auto recorder = session_recorder();
  OfflineSession session{take.world, take.world->start(), recorder.get()};
  const std::array pilots{make_wanderer(1), make_wanderer(2)};
  for (Micros now = 0; now <= 10 * kMicrosPerSecond; now += kMicrosPerSecond / 5) {
    session.advance(now, [&](Seat seat, const State& shown) {
      return pilots[seat]->decide(*take.world, shown, seat);
    });
  }
  recorder.reset();
  EXPECT_TRUE(frames_in(path) == take.frames);
}

TEST_F(Recording, LeavesOutTicksThatDoNotLeadToTheServersState) {
  const Take take{7};
  auto recorder = session_recorder();
  recorder->on_joined(write_pack(*take.world), *take.world, 0);
  recorder->on_confirmed(take.states.front(), {}, {});
  const Input runs{.stick = {Stick::kFull, 0}};
  recorder->on_confirmed(take.states.back(), std::vector(6, TickInputs{{runs, runs}}), {});
  recorder.reset();
  const std::vector<Frame> confirmed{take.frames.front(), {7, take.frames.back().facts}};
  EXPECT_TRUE(frames_in(path) == confirmed);
}

class OnlineRecording : public Recording {
 protected:
  // Returns the client's frames, having checked that each is the server's.
  std::vector<Frame> play_on(LinkProfile link) {
    const auto world = small_world();
    auto on_server = RoomRecorders::create(scratch / "rooms", edition_of(world), {}).value();
    auto on_client = session_recorder();
    const TrialResult result = run_trial({.world = world,
                                          .errand = {.wanders = true},
                                          .links = {link, link},
                                          .seconds = 30,
                                          .room = {.observer = on_server.get()},
                                          .observers = {on_client.get(), nullptr}});
    EXPECT_TRUE(result.outcome);
    on_server.reset();
    on_client.reset();

    const auto truth = frames_in(fs::directory_iterator { scratch / "rooms" } -> path());
    auto seen = frames_in(path);
    for (const Frame& frame : seen) {
      const Frame& real = truth.at(frame.tick - 1);
      EXPECT_TRUE(frame.inputs ? frame == real : frame.facts == real.facts) << frame.tick;
    }
    return seen;
  }
};

TEST_F(OnlineRecording, AClientOnABadLinkHasTheServersEveryTick) {
  const auto seen = play_on({.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5});
  ASSERT_GT(seen.size(), 25 * kTicksPerSecond);
  EXPECT_EQ(seen.size(), seen.back().tick - seen.front().tick + 1);
}

TEST_F(OnlineRecording, GoesOnAfterAnOutage) {
  const auto seen = play_on({.round_trip_ms = 50, .outage_every_s = 16, .outage_s = 6});
  ASSERT_GT(seen.size(), 10 * kTicksPerSecond);
  EXPECT_LT(seen.size(), seen.back().tick - seen.front().tick - 4 * kTicksPerSecond);
}

}  // namespace
}  // namespace handfast::test
