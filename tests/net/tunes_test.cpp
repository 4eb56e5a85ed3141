#include <filesystem>
#include <string>

#include "client/predict/unpacking.hpp"
#include "common/os/files.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/replay/own_tune.hpp"

namespace handfast::test {
namespace {

using Tunes = Rig;

TEST_F(Tunes, OneThatIsDeletedFromTheCacheComesBackWithAReconnect) {
  const Scratch folder;
  const Bytes tune = tune_of(3000);
  serve({}, with_tune(*yard(), tune));
  Player& guest = join({.data_dir = folder.path()});
  const std::string file = guest.session->world()->tune_files().begin()->second;
  ASSERT_TRUE(std::filesystem::remove(file));

  set_link(guest, kCut);
  lab.run_for(12);
  set_link(guest, kNear);
  ASSERT_TRUE(lab.run_until([&] { return guest.session->counts().reconnects == 1; }, 20));
  guest.session.reset();  // which waits for the cache
  EXPECT_EQ(os::read_file(file, tune.size()).value_or(Bytes{}), tune);
}

TEST_F(Tunes, AWorldThatIsUnpackedOnAnotherThreadIsPlayed) {
  serve({}, with_tune(*yard(), tune_of(Unpacking::kLargestReadAtOnce)));
  Player& guest = join();
  ASSERT_EQ(guest.phase(), Phase::Playing);
  EXPECT_EQ(guest.session->world()->media().size(), 1);
  EXPECT_EQ(guest.session->counts().malformed, 0);
}

// ENet waits twice as long before each resend, and until then nothing that follows can be read.
TEST_F(Tunes, ALongOneArrivesOverAVeryBadLink) {
  serve({}, with_tune(*yard(), tune_of(2 << 20)));
  Player& guest = join();
  guest.session.reset();
  set_link(guest, kVeryFar);
  guest.session = OnlineSession::open({.address = Lab::address()}).value();
  ASSERT_TRUE(lab.run_until([&] { return guest.is_settled(); }, 1200));
  EXPECT_EQ(guest.phase(), Phase::Playing) << guest.session->status().failure;
}

TEST_F(Tunes, TheServerWaitsForAGuestWhoseDownloadHasStalled) {
  serve({}, with_tune(*yard(), tune_of(900'000)));
  Player& guest = join();
  guest.session.reset();
  guest.session = OnlineSession::open({.address = Lab::address()}).value();
  ASSERT_TRUE(reaches(guest, Phase::Loading));
  lab.run_for(0.1);
  const Room& room = *lab.server().lobby().find_room("main");
  const auto bytes_in_after = [&](double seconds) {
    lab.run_for(seconds);
    return lab.server().counts().bytes_in;
  };

  lab.network().set_links(guest.machine, kNear, kCut);
  const auto stalled = bytes_in_after(4);
  EXPECT_GT(bytes_in_after(2), stalled) << "it shows that it is alive";
  EXPECT_TRUE(room.peer_in(0));
  set_link(guest, kNear);
  EXPECT_TRUE(reaches(guest, Phase::Playing, 30));
  EXPECT_EQ(lab.server().counts().malformed, 0);
}

}  // namespace
}  // namespace handfast::test
