#include <cstdlib>
#include <filesystem>

#include "common/replay/replay.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/testkit/levels.hpp"

namespace handfast::testkit {
namespace {

namespace fs = std::filesystem;

void expect_one_replay_in(const fs::path& folder) {
  ASSERT_FALSE(fs::is_empty(folder));
  const fs::path kept = fs::directory_iterator { folder } -> path();
  EXPECT_TRUE(fs::exists(kept / "level.tmx"));
  const auto replay = replay::Replay::load(kept / "game.replay");
  ASSERT_TRUE(replay) << replay.error().message;
  EXPECT_GE(replay->frames(), 30U);
  EXPECT_FALSE(replay->is_cut_short());
}

class TestkitReplay : public testing::TestWithParam<bool> {
 protected:
  [[nodiscard]] Options options() const {
    return {.server = GetParam() ? test::program_path("handfast-server") : fs::path{},
            .replays = scratch.path()};
  }

  test::Scratch scratch;
};

TEST_P(TestkitReplay, IsRemovedAfterASuccess) {
  {
    TestGame game{flat(), options()};
    game.join();
    EXPECT_FALSE(fs::is_empty(scratch.path()));
  }
  EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST_P(TestkitReplay, IsLeftByAWaitInVain) {
  expect_failure("waited", [&] {
    Game game{flat(), options()};
    game.join();
    game.wait_for("threw", Seconds{0.6});
  });
  expect_one_replay_in(scratch.path());
}

INSTANTIATE_TEST_SUITE_P(AsChild, TestkitReplay, testing::Bool());

// A failed assertion cannot be taken back, so it happens in a process of its own.
TEST(TestkitDeathTest, AFailedAssertionLeavesAReplayAndSaysWhere) {
  const test::Scratch scratch;
  const auto fail_an_assertion = [&] {
    TestGame game{flat(), {.replays = scratch.path()}};
    game.join();
    game.step(30);
    EXPECT_EQ(game.state().tick(), 0U);
  };
  EXPECT_EXIT((fail_an_assertion(), std::_Exit(0)), testing::ExitedWithCode(0),
              "handfast --replay .*/handfast-TestkitDeathTest.AFailedAssertion.*/game.replay");
  expect_one_replay_in(scratch.path());
}

}  // namespace
}  // namespace handfast::testkit
