#include <gmock/gmock.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <mutex>
#include <set>

#include "client/predict/offline_session.hpp"
#include "common/os/clock.hpp"
#include "common/os/files.hpp"
#include "common/saves/database.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/support/bad_disk.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Saves : public testing::Test {
 protected:
  void SetUp() override { reopen(); }

  // As when the program is started again.
  void reopen() {
    game.reset();
    store.reset();
    store = SaveStore::open(folder.path(), [this](const std::string& line) {
              const std::scoped_lock lock{mutex_};
              log_ += line + "\n";
            }).value();
  }

  void begin(const std::shared_ptr<const World>& stage = crate_street()) {
    game.reset();
    game = OfflineSession::open(stage, {.saves = store}).value();
  }

  std::string refusal(const std::shared_ptr<SaveStore>& from, const std::string& room = "main") {
    const auto opened = OfflineSession::open(crate_street(), {.saves = from, .room = room});
    return opened ? "" : opened.error().message;
  }

  void hold(const Intent& intent, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      game->advance(now += kMicrosPerSecond / 60, [&](Seat, const State&) { return intent; });
    }
  }

  // Returns where the crate has come to rest, a second after it did.
  Fixed push() {
    const Fixed before = crate();
    hold(kPushing, 120);
    hold({}, 80);
    EXPECT_GT(crate(), before + 1_fx);
    return crate();
  }

  Fixed crate() { return crate_x(*game->world(), game->current()); }

  Fixed crate_on_disk() {
    const auto world = crate_street();
    const Bytes bytes = SaveFile{folder.path()}.read({"scene", "main"}).value().value();
    return crate_x(*world, restore(*world, decode_save(bytes).value()).state);
  }

  // `spoil` makes the disk unfit while it calls its argument.
  void expect_to_ride_out(const std::string& cause,
                          const std::function<void(const std::function<void()>&)>& spoil) {
    begin();
    const Fixed saved = push();
    ASSERT_TRUE(store->flush());
    std::string trouble;
    Fixed kept;
    spoil([&] {
      push();
      if (!store->flush()) trouble = game->save_trouble();
      kept = crate_on_disk();
    });
    EXPECT_THAT(trouble, HasSubstr(cause));
    EXPECT_THAT(log(), HasSubstr("cannot save to " + file.string() + ": " + trouble));
    EXPECT_EQ(kept, saved);

    ASSERT_TRUE(store->flush());
    EXPECT_EQ(game->save_trouble(), "");
    EXPECT_EQ(crate_on_disk(), crate());
    EXPECT_THAT(log(), HasSubstr("saving works again"));
  }

  void change_database(const std::string& sql, std::initializer_list<Database::Value> values = {}) {
    Database database{file};
    database.run(sql, values);
    ASSERT_TRUE(database.status());
  }

  Bytes database_bytes() { return os::read_file(file, 1 << 20).value(); }

  std::string log() {
    const std::scoped_lock lock{mutex_};
    return log_;
  }

 private:
  std::mutex mutex_;
  std::string log_;

 protected:
  Scratch folder;
  std::filesystem::path file = folder / "saves.sqlite";
  std::shared_ptr<SaveStore> store;
  std::unique_ptr<OfflineSession> game;
  Micros now = 0;
};

TEST_F(Saves, AnOfflineGameResumesAndOtherRoomsBeginAfresh) {
  begin();
  const Fixed left_at = push();
  const EntityId checkpoint = game->current().progress.checkpoint;
  ASSERT_NE(checkpoint, game->world()->start());
  reopen();
  begin();
  EXPECT_EQ(crate(), left_at);
  EXPECT_EQ(game->current().progress.checkpoint, checkpoint);

  game = OfflineSession::open(crate_street(), {.saves = store, .room = "'); DROP TABLE saves; --"})
             .value();
  EXPECT_EQ(crate(), kCrateHome);
  game.reset();
  EXPECT_EQ(store->list().value().size(), 2U);
}

TEST_F(Saves, WhatCameJustBeforeAPauseIsSaved) {
  begin();
  hold(kPushing, 100);
  game->advance(now, {});
  ASSERT_TRUE(store->flush());
  EXPECT_EQ(crate_on_disk(), crate());
}

TEST_F(Saves, AreListedAndErasedButNotWhileTheyArePlayed) {
  EXPECT_TRUE(store->list().value().empty());
  EXPECT_FALSE(std::filesystem::exists(file));
  begin();
  hold({}, 1);
  const SaveSummary summary = store->list().value().at(0);
  EXPECT_EQ(summary.world + " " + summary.room + " " + summary.place, "scene main near");
  EXPECT_GT(summary.saved_at, 1'600'000'000);
  EXPECT_THAT(store->erase("scene", "main").error().message, HasSubstr("being played"));
  game.reset();
  EXPECT_TRUE(store->erase("scene", "main"));
  EXPECT_TRUE(store->list().value().empty());
}

TEST_F(Saves, FreshNamesAreNamesOfRooms) {
  std::set<std::string> names;
  for (int count = 0; count < 5; ++count) {
    const std::string name = store->fresh_room_name().value();
    EXPECT_EQ(normal_room_name(name).value(), name);
    EXPECT_EQ(refusal(store, name), "");
    EXPECT_TRUE(names.insert(name).second);
  }
}

TEST_F(Saves, TwoWindowsShareAFolderButNotAGame) {
  const auto second = SaveStore::open(folder.path(), {}).value();
  begin();
  const Fixed left_at = push();
  EXPECT_THAT(refusal(second), HasSubstr("being played in another window"));
  EXPECT_THAT(refusal(store), HasSubstr("being played in another window"));
  EXPECT_EQ(refusal(second, "another"), "");

  game.reset();
  ASSERT_TRUE(store->flush());
  game = OfflineSession::open(crate_street(), {.saves = second}).value();
  EXPECT_EQ(crate(), left_at);
}

TEST_F(Saves, WhatAnEditRemovedIsReportedAndComesBackWithIt) {
  begin();
  const Fixed left_at = push();
  begin(crate_street_without_crate());
  EXPECT_THAT(log(), AllOf(HasSubstr("room 'main'"), HasSubstr("crate")));
  hold({}, 60);
  reopen();
  begin();
  EXPECT_EQ(crate(), left_at);
}

TEST_F(Saves, RideOutAFileThatCannotGrow) {
  expect_to_ride_out("disk", [](const auto& play) {
    const NoRoomToWrite guard;
    play();
  });
}

TEST_F(Saves, RideOutAFolderThatMayNotBeWritten) {
  expect_to_ride_out("the folder is read-only", [&](const auto& play) {
    const ReadOnlyFolder guard{folder.path()};
    play();
  });
}

TEST_F(Saves, AFirstSaveInAReadOnlyFolderNamesTheCause) {
  const ReadOnlyFolder guard{folder.path()};
  begin();
  hold({}, 1);
  EXPECT_FALSE(store->flush());
  EXPECT_EQ(game->save_trouble(), "the folder is read-only");
}

TEST_F(Saves, OpenInAReadOnlyFolderAndWhatEndsThereIsWrittenLater) {
  begin();
  const Fixed saved = push();
  reopen();
  Fixed latest;
  {
    const ReadOnlyFolder guard{folder.path()};
    reopen();
    begin();
    EXPECT_EQ(crate(), saved);
    hold(kPushing, 120);
    latest = push();
    game.reset();
    EXPECT_FALSE(store->flush());
    begin();
    EXPECT_EQ(crate(), latest) << "what is waiting to be written is the save";
    game.reset();
  }
  ASSERT_TRUE(store->flush());
  EXPECT_EQ(crate_on_disk(), latest);
}

// A small disk of its own, which no other process sees.
class SavesOnARealDisk : public Saves {
 protected:
  void SetUp() override {
    if (::unshare(CLONE_NEWNS) != 0 || ::mount("", "/", "", MS_REC | MS_PRIVATE, "") != 0 ||
        !mount(0)) {
      GTEST_SKIP() << "this user may not mount a disk";
    }
    Saves::SetUp();
  }

  void TearDown() override {
    game.reset();
    store.reset();
    ::umount(folder.path().c_str());
  }

  bool mount(unsigned long flags) {
    return ::mount("tmpfs", folder.path().c_str(), "tmpfs", flags, "size=256k") == 0;
  }
};

TEST_F(SavesOnARealDisk, RideOutItsFillingUp) {
  expect_to_ride_out("the disk is full", [&](const auto& play) {
    std::ofstream{folder / "filler"} << std::string(1 << 20, 'x');
    play();
    std::filesystem::remove(folder / "filler");
  });
}

TEST_F(SavesOnARealDisk, RideOutItsTurningReadOnly) {
  expect_to_ride_out("the folder is read-only", [&](const auto& play) {
    ASSERT_TRUE(mount(MS_REMOUNT | MS_RDONLY));
    play();
    ASSERT_TRUE(mount(MS_REMOUNT));
  });
}

TEST_F(Saves, ADamagedOrNewerDatabaseIsRefusedAndLeftAsItIs) {
  begin();
  reopen();
  const Bytes sound = database_bytes();
  const auto expect_refused = [&](const std::string& cause) {
    const Bytes before = database_bytes();
    const auto opened = SaveStore::open(folder.path(), {});
    ASSERT_FALSE(opened) << cause;
    EXPECT_THAT(opened.error().message, AllOf(HasSubstr(file.string()), HasSubstr(cause)));
    EXPECT_THAT(refusal(store), HasSubstr(cause)) << "by a store that was already open";
    EXPECT_TRUE(store->flush());
    EXPECT_EQ(database_bytes(), before);
  };
  change_database("PRAGMA user_version = 2");
  expect_refused("newer");

  Bytes scrambled = sound;
  std::fill(scrambled.begin() + 4096, scrambled.end(), 0x5A);
  for (const Bytes& bytes :
       {scrambled, Bytes(sound.begin(), sound.begin() + 5000), Bytes(5000, 'x'), Bytes{'?'}}) {
    ASSERT_TRUE(os::write_file(file, bytes));
    expect_refused("damaged");
  }
  std::filesystem::remove(file);
  change_database("CREATE TABLE recipes (name)");
  expect_refused("damaged");
}

TEST_F(Saves, ADatabaseThatIsSpoiltInMidGameIsLeftAsItIs) {
  begin();
  push();
  ASSERT_TRUE(store->flush());
  change_database("PRAGMA user_version = 2");
  const Bytes before = database_bytes();
  push();
  EXPECT_FALSE(store->flush());
  EXPECT_THAT(game->save_trouble(), HasSubstr("newer"));
  game.reset();
  store.reset();
  EXPECT_THAT(log(), HasSubstr("room 'main' has lost its latest progress"));
  EXPECT_EQ(database_bytes(), before);
}

TEST_F(Saves, ARowThatCannotBeReadIsRefusedAndLeftAsItIs) {
  begin();
  reopen();
  Bytes changed = SaveFile{folder.path()}.read({"scene", "main"}).value().value();
  changed.back() ^= 1U;
  const Bytes senseless(64, 0xFF);
  for (const Bytes& row : {changed, senseless}) {
    const BlobHash checksum = hash_blob(senseless);
    change_database("UPDATE saves SET save = ?, checksum = ?", {ByteView{row}, ByteView{checksum}});
    const Bytes before = database_bytes();
    EXPECT_THAT(refusal(store), AllOf(HasSubstr("damaged"), Not(HasSubstr(file.string()))));
    EXPECT_TRUE(store->flush());
    EXPECT_EQ(database_bytes(), before);
  }
  EXPECT_EQ(refusal(store, "another"), "");
}

TEST_F(Saves, ARowThatChangedInMidGameIsLeftAsItIs) {
  begin();
  push();
  ASSERT_TRUE(store->flush());
  change_database("UPDATE saves SET save = x'0102'");
  push();
  EXPECT_FALSE(store->flush());
  EXPECT_THAT(game->save_trouble(), HasSubstr("something else has changed the save"));
  EXPECT_EQ(Database{file}.number_from("SELECT length(save) FROM saves"), 2);
}

// Writes two rooms at a time for ever, each of many pages and all of one byte.
[[noreturn]] void keep_saving(const SaveFile& file) {
  std::array writes{SaveFile::Write{{"w", "a"}}, SaveFile::Write{{"w", "b"}}};
  for (std::uint8_t round = 0;; ++round) {
    for (SaveFile::Write& write : writes) {
      write.replaces = file.read(write.key).value().value_or(Bytes{});
      write.save.assign(100'000, round);
    }
    if (!file.write(writes)) ::_exit(1);
  }
}

TEST(SaveFile, OpensWhicheverMomentItsWriterIsKilledAt) {
  const Scratch folder;
  const SaveFile file{folder.path()};
  bool has_saved = false;
  for (Micros delay = 0; delay < 20'000 || !has_saved; delay += 500) {
    const pid_t writer = ::fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) keep_saving(file);
    os::sleep_for(delay);
    ::kill(writer, SIGKILL);
    int status = 0;
    ::waitpid(writer, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

    ASSERT_TRUE(file.check());
    const auto first = file.read({"w", "a"}).value();
    ASSERT_TRUE(first == file.read({"w", "b"}).value()) << "half a commit";
    ASSERT_TRUE(first || !has_saved) << "a save has gone";
    has_saved = first.has_value();
  }
}

}  // namespace
}  // namespace handfast::test
