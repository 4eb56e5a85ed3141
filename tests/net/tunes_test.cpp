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

}  // namespace
}  // namespace handfast::test
