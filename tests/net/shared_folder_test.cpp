#include "client/predict/offline_session.hpp"
#include "tests/net/hosting_rig.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

class SharedFolder : public HostingRig {
 protected:
  void SetUp() override { serve({.data_dir = data.path()}, world); }
};

TEST_F(SharedFolder, ARoomGoesOnOfflineBesideTheServerButNeverInBothPlaces) {
  const auto saves = SaveStore::open(data.path(), {}).value();
  Player& player = arrive();
  push(player);
  EXPECT_FALSE(OfflineSession::open(world, {.saves = saves}));
  leave(player);
  ASSERT_TRUE(lab.server().flush_saves());

  auto offline = OfflineSession::open(world, {.saves = saves}).value();
  EXPECT_GT(crate_x(*world, offline->current()), kCrateHome);
  EXPECT_THAT(arrive().failure(), HasSubstr("being played in another window"));
  offline.reset();
  ASSERT_TRUE(saves->flush());
  EXPECT_EQ(arrive().phase(), Phase::Playing);
}

TEST_F(SharedFolder, ASecondServerOnTheFolderIsRefused) {
  const auto second = Server::open(world, {.port = 1, .data_dir = data.path()}, lab.now());
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error().message, HasSubstr("another server is using"));
}

}  // namespace
}  // namespace handfast::test
