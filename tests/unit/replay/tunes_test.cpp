#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "client/predict/unpacking.hpp"
#include "client/watch/replay_session.hpp"
#include "common/os/files.hpp"
#include "common/replay/recorder.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/replay/own_tune.hpp"
#include "tests/unit/replay/take.hpp"

namespace handfast::test {
namespace {

constexpr std::size_t kLongTune = std::size_t{8} << 20U;

// Of the spools that this process has mapped.
std::size_t resident_spool_bytes() {
  std::ifstream maps{"/proc/self/smaps"};
  std::size_t kibibytes = 0;
  bool is_spool = false;
  for (std::string line; std::getline(maps, line);) {
    if (line.find('-') < line.find(' '))
      is_spool = line.find(" r--s ") != std::string::npos && line.ends_with("(deleted)");
    if (is_spool && line.starts_with("Rss:")) kibibytes += std::stoul(line.substr(4));
  }
  return kibibytes << 10U;
}

TEST(OwnTunes, StayOutOfMemoryWhileAReplayIsRecordedAndWatched) {
  const Scratch scratch;
  const Bytes tune = tune_of(kLongTune);
  const Take take{70, with_tune(*small_world(), tune)};
  const replay::Stage stage = replay::stage_of(write_pack(*take.world));
  EXPECT_NE(stage->path(), "");
  {
    replay::Scribe scribe{[](const Error& error) { ADD_FAILURE() << error.message; }};
    replay::Recorder recorder{scribe, scratch / "game.replay"};
    for (const State& state : take.states) {
      recorder.set_stage(state.tick == 30 ? replay::stage_of(write_pack(*take.world)) : stage);
      recorder.add(state);
    }
  }
  EXPECT_LT(std::filesystem::file_size(scratch / "game.replay"), 2 * kLongTune);
  EXPECT_LT(resident_spool_bytes(), kLongTune / 2);

  auto session = ReplaySession::open(scratch / "game.replay").value();
  session->seek(69);
  EXPECT_EQ(hash_of(session->current()), hash_of(take.states.back()));
  EXPECT_LT(resident_spool_bytes(), kLongTune / 2);
  const std::shared_ptr<const World> world = session->world();
  session.reset();
  EXPECT_TRUE(world->media().empty());
  ASSERT_EQ(world->tune_files().size(), 1);
  EXPECT_TRUE(os::read_file(world->tune_files().begin()->second, kLongTune + 64).value() == tune);
}

TEST(Unpacking, OnlyALargePackIsReadOnAnotherThread) {
  for (const std::size_t size : {std::size_t{100}, Unpacking::kLargestReadAtOnce}) {
    std::thread::id reader;
    Unpacking unpacking{write_pack(*with_tune(*small_world(), tune_of(size))),
                        [&](const Pack& pack) {
                          reader = std::this_thread::get_id();
                          return read_pack(pack);
                        }};
    std::optional<Result<World>> world;
    while (!world) world = unpacking.poll();
    EXPECT_EQ(world->value().media().size(), 1);
    EXPECT_EQ(reader == std::this_thread::get_id(), size == 100);
  }
}

}  // namespace
}  // namespace handfast::test
