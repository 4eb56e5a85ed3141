// The real server, while a player pushes a global crate: so where a save has the crate tells its
// age. tests/slow/saves runs these at full length, and only then is an age held to its limit.

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>

#include "common/authoring/load_world.hpp"
#include "common/saves/save_file.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/save/save.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/processes/running.hpp"
#include "tests/unit/authoring/maps.hpp"
#include "tests/unit/disk/failing.hpp"

namespace handfast::test {
namespace {

constexpr Micros kOldestSave = 2 * kMicrosPerSecond;
constexpr int kStreetLength = 1000;

// Zero in the default tests.
int kills_asked_for() {
  const char* asked = std::getenv("HANDFAST_KILLS");
  return asked != nullptr ? std::stoi(asked) : 0;
}

std::string long_lane() {
  const std::string crate =
      "<object id='1' name='crate' type='crate' x='96' y='192' width='32' height='32'>" +
      property("global", "true", "bool") + "</object>";
  return map_of(shipped_tileset() + row_of(std::vector<std::uint32_t>(kStreetLength, 1), 7) +
                    layer_of(kStart + crate),
                kStreetLength);
}

class ServerOnABadDisk : public testing::Test {
 protected:
  void serve() {
    server.emplace(Arguments{"--world", map, "--data-dir", data, "--port", "0"},
                   disk.environment());
  }

  void join(const std::string& room) {
    const OnlineOptions options{
        .address = server->address, .room = room, .predicts = false, .is_fleeting = true};
    session = OnlineSession::open(options).value();
    ASSERT_TRUE(reaches(*session, Phase::Playing));
    first_seen_at_ = {{crate(), os::now()}};
  }

  [[nodiscard]] bool push_until(const std::function<bool()>& condition) {
    for (const Micros began_at = os::now(); !condition(); os::sleep_for(kMicrosPerSecond / 60)) {
      if (os::now() - began_at > kPatience) return false;
      session->advance(os::now(), [](Seat, const State&) { return kPushing; });
      first_seen_at_.try_emplace(crate(), os::now());
    }
    return true;
  }

  // Longer than the limit, or a server that never saved again would pass.
  [[nodiscard]] bool push_for_a_while() {
    const Fixed began_from = crate();
    if (!push_until([&] { return crate() > began_from; })) return false;
    const Micros until = os::now() + (is_in_full ? kOldestSave + kOldestSave / 4 : 0);
    return push_until([&] { return os::now() >= until; });
  }

  Fixed crate() { return crate_x(*session->world(), session->confirmed()); }

  // From a copy, so that it is the server that has to recover from a torn commit.
  Result<Fixed> saved_crate(const std::string& room, bool copies) {
    const Scratch copy;
    for (const char* name : {"saves.sqlite", "saves.sqlite-journal"}) {
      std::error_code missing;
      if (copies) std::filesystem::copy_file(data / name, copy / name, missing);
    }
    const SaveFile file{copies ? copy.path() : data};
    const auto bytes = file.check().and_then([&] { return file.read({world.name(), room}); });
    if (!bytes) return fail(bytes.error());
    if (!*bytes) return fail("room " + room + " has no save");
    return decode_save(**bytes).map(
        [&](const Save& save) { return crate_x(world, restore(world, save).state); });
  }

  // It errs on the old side, by up to the time between snapshots.
  void note_age(Fixed saved, Micros now) {
    const auto later = first_seen_at_.upper_bound(saved);
    const auto seen = later == first_seen_at_.begin() ? later : std::prev(later);
    oldest_ = std::max(oldest_, now - seen->second);
  }

  void TearDown() override {
    std::cout << "oldest save: " << oldest_ / 1000 << " ms\n";
    EXPECT_TRUE(!is_in_full || oldest_ <= kOldestSave);
  }

  const bool is_in_full = kills_asked_for() > 0;
  FailingDisk disk;
  Scratch folder;
  std::filesystem::path data = folder / "data";
  std::filesystem::path map = folder.write("lane.tmx", long_lane());
  World world = load_world(map).value();
  std::optional<RunningServer> server;
  std::unique_ptr<OnlineSession> session;

 private:
  std::map<Fixed, Micros> first_seen_at_;
  Micros oldest_ = 0;
};

TEST_F(ServerOnABadDisk, KilledInMidSaveResumesEveryRoom) {
  const int kills = is_in_full ? kills_asked_for() : 2;
  // More than one commit makes, and a prime: so the kills come to fall on each call of a commit.
  constexpr int kCallsToChooseFrom = 23;
  int inside_a_commit = 0;
  std::map<std::string, Fixed> saves;
  serve();
  for (int kill = 0; kill < kills; ++kill) {
    const std::string room = "room-" + std::to_string(kill);
    SCOPED_TRACE(room);
    ASSERT_NO_FATAL_FAILURE(join(room));
    ASSERT_TRUE(push_for_a_while());
    ASSERT_TRUE(push_until([&] { return saved_crate(room, false).has_value(); }));
    disk.arm(data / "saves.sqlite", Mishap::Stop, 1 + (kill + 1) * 5 % kCallsToChooseFrom);
    ASSERT_TRUE(push_until([&] { return has_stopped(server->process.id()); }));
    server->process.signal(SIGKILL);
    const Micros killed_at = os::now();
    ASSERT_EQ(server->process.wait_for_exit(), 128 + SIGKILL);
    disk.mend();
    if (std::filesystem::exists(data / "saves.sqlite-journal")) ++inside_a_commit;

    const auto saved = saved_crate(room, true);
    ASSERT_TRUE(saved) << saved.error().message;
    note_age(*saved, killed_at);
    serve();
    ASSERT_NO_FATAL_FAILURE(join(room));
    // It slides on at the speed that it was saved with.
    EXPECT_GE(crate(), *saved);
    EXPECT_LT(crate(), *saved + 1_fx);
    saves[room] = *saved;
  }
  session.reset();
  server.reset();
  for (const auto& [room, at] : saves) EXPECT_GE(saved_crate(room, false).value(), at) << room;
  EXPECT_EQ(inside_a_commit, kills);
  std::cout << "kills: " << kills << "\ninside a commit: " << inside_a_commit << "\n";
}

TEST_F(ServerOnABadDisk, SavesAgainAfterAFailureAtEachCall) {
  constexpr int kCallsOfACommit = 20;  // at most
  serve();
  ASSERT_NO_FATAL_FAILURE(join("main"));
  ASSERT_TRUE(push_for_a_while());
  const auto comes_to_be_saved = [&](Fixed place) {
    return push_until([&] {
      const auto saved = saved_crate("main", false);
      if (saved) note_age(*saved, os::now());
      return saved && *saved > place;
    });
  };
  int failures = 0;
  for (int call = 1; call <= kCallsOfACommit; call += is_in_full ? 1 : 13, ++failures) {
    // Each begins just after a commit.
    ASSERT_TRUE(comes_to_be_saved(crate())) << "before call " << call;
    disk.arm(data, Mishap::FullOnce, call);
    ASSERT_TRUE(push_until([&] { return disk.has_struck(); }));
  }
  ASSERT_TRUE(comes_to_be_saved(crate()));
  EXPECT_THAT(server->process.errors(), testing::HasSubstr("saving works again"));
  std::cout << "mishaps: " << failures << "\n";
}

}  // namespace
}  // namespace handfast::test
