// Each kind of file that a server or a player keeps, with a mishap at each call that writes it.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "client/predict/client_store.hpp"
#include "common/net/records.hpp"
#include "common/replay/recorder.hpp"
#include "common/replay/replay.hpp"
#include "common/saves/copies.hpp"
#include "common/saves/saved_game.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/step.hpp"
#include "server/ban_list.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/unit/disk/failing.hpp"

namespace handfast::test {
namespace {

using Folder = Chore::Folder;

// Two rooms in one commit, each of more than a page.
Result<> write_rooms(Folder folder, std::size_t bytes) {
  std::array<SaveFile::Write, 2> writes;
  for (std::size_t room = 0; room < writes.size(); ++room) {
    writes[room] = {.key = {"world", std::to_string(room)},
                    .save = Bytes(bytes, static_cast<std::uint8_t>(room)),
                    .replaces_anything = true};
  }
  return SaveFile{folder}.write(writes);
}

Result<> write_small_rooms(Folder folder) { return write_rooms(folder, 5000); }

Result<std::string> every_save(Folder folder) {
  const SaveFile file{folder};
  auto saves = file.check().and_then([&] { return file.list(); });
  if (!saves) return fail(saves.error());
  std::ranges::sort(*saves, {}, &SaveSummary::room);
  std::string found;
  for (const SaveSummary& summary : *saves) {
    const auto save = file.read({summary.world, summary.room});
    if (!save) return fail(save.error());
    found += summary.room + " " + to_hex(hash_blob(save->value())) + "\n";
  }
  return found;
}

TEST(EachMishap, InTheFirstSave) {
  expect_all_or_nothing({.change = write_small_rooms, .look = every_save});
}

TEST(EachMishap, InASaveThatGrowsTheFile) {
  expect_all_or_nothing(
      {write_small_rooms, [](Folder folder) { return write_rooms(folder, 9000); }, every_save});
}

TEST(EachMishap, InErasingASave) {
  const auto erase = [](Folder folder) { return SaveFile{folder}.erase({"world", "0"}); };
  expect_all_or_nothing({write_small_rooms, erase, every_save});
}

TEST(EachMishap, InABackup) {
  const auto back_up = [](Folder folder) {
    return SaveFile{folder / "data"}.copy_to(SaveFile{folder});
  };
  expect_all_or_nothing(
      {[](Folder folder) { return write_small_rooms(folder / "data"); }, back_up, every_save});
}

TEST(EachMishap, InSettingAGuestsCopyAside) {
  const auto world = crate_street();
  const Save copy = take_save(*world, initial_state(*world, world->start()));
  const auto keep = [&](Folder folder) {
    return SaveStore::open(folder, {}).and_then([&](const std::shared_ptr<SaveStore>& store) {
      return set_aside(*store, *world, "main", copy).map([](const std::string& /*name*/) {});
    });
  };
  expect_all_or_nothing({write_small_rooms, keep, every_save});
}

TEST(EachMishap, InMakingTheIdentityKey) {
  const auto make = [](Folder folder) {
    return lasting_secret(folder / "key", "key").map([](const Key& /*key*/) {});
  };
  const auto look = [&](Folder folder) -> Result<std::string> {
    if (!std::filesystem::exists(folder / "key")) return "none";
    return make(folder).map([] { return std::string{"a whole key"}; });
  };
  expect_all_or_nothing({.change = make, .look = look});
}

TEST(EachMishap, InBanning) {
  const auto ban = [](char digit) {
    return [digit](Folder folder) {
      BanList list;
      const Ban made{.key = std::string(fingerprint({}).size(), digit)};
      return list.read(folder).and_then([&] { return list.add(made); });
    };
  };
  const auto look = [](Folder folder) {
    BanList list;
    return list.read(folder).map([&] { return std::to_string(list.all().size()); });
  };
  expect_all_or_nothing({ban('1'), ban('2'), look});
}

TEST(EachMishap, InAPlayersFirstJoin) {
  const auto meet = [](Folder folder) {
    return ClientStore::open(folder).and_then(
        [](ClientStore store) { return store.pin("server", Key{1}); });
  };
  const auto look = [](Folder folder) {
    return ClientStore::open(folder).map([](const ClientStore& store) {
      return to_hex(store.pinned_identity("server").value_or(Key{}));
    });
  };
  expect_all_or_nothing({.change = meet, .look = look});
}

// A room's save and a guest's copy of it are both a SavedGame.
TEST(EachFailure, InAGamesSaveIsMadeGoodByTheNext) {
  const auto world = crate_street();
  const State first = initial_state(*world, world->start());
  const State second = initial_state(*world, world->find_object("further")->id);
  State third = second;
  third.story.finished = true;
  const GameKey key{world->name(), "main"};
  FailingDisk disk;
  int failures = 0;
  for (const Mishap mishap : {Mishap::FullOnce, Mishap::BrokenSince}) {
    for (int call = 1;; ++call, ++failures) {
      SCOPED_TRACE(testing::Message()
                   << "mishap " << static_cast<int>(mishap) << " at call " << call);
      const Scratch folder;
      const auto store = SaveStore::open(folder.path(), {}).value();
      SavedGame game{store, key, store->reporter()};
      ASSERT_TRUE(game.wait());
      game.save(*world, first);
      ASSERT_TRUE(store->flush());

      disk.arm(folder.path(), mishap, call);
      game.save(*world, second);
      [[maybe_unused]] const Result<> may_fail = store->flush();
      disk.mend();
      if (!disk.has_struck()) break;
      game.save(*world, third);
      const auto saved = store->flush();
      EXPECT_TRUE(saved) << saved.error().message;
      EXPECT_TRUE(store->read(key).value() == encode_save(take_save(*world, third)));
    }
  }
  EXPECT_GT(failures, 0);
  std::cout << "mishaps: " << failures << "\n";
}

// A kill leaves the same torn end as a failure does, since nothing is written after either.
TEST(EachFailure, InARecordingIsToldAndLeavesTheChaptersBeforeIt) {
  constexpr int kChapters = 4;
  constexpr int kCallsBeforeChapters = 2;  // the preamble and the world
  const auto world = crate_street();
  FailingDisk disk;
  for (int call = 1; call <= kCallsBeforeChapters + kChapters; ++call) {
    const Scratch folder;
    disk.arm(folder.path(), Mishap::FullOnce, call);
    int complaints = 0;
    {
      replay::Scribe scribe{[&](const Error& /*error*/) { ++complaints; }};
      replay::Recorder recorder{scribe, folder / "replay"};
      recorder.set_stage(replay::stage_of(write_pack(*world)));
      State state = initial_state(*world, world->start());
      for (; state.tick <= kChapters * replay::kMaxChapterFrames; ++state.tick) recorder.add(state);
    }
    disk.mend();
    EXPECT_EQ(complaints, 1) << call;
    const auto loaded = replay::Replay::load(folder / "replay");
    EXPECT_EQ(loaded ? std::ssize(loaded->chapters()) : 0,
              std::max(call - 1 - kCallsBeforeChapters, 0));
  }
  std::cout << "mishaps: " << kCallsBeforeChapters + kChapters << "\n";
}

}  // namespace
}  // namespace handfast::test
