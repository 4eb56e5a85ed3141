// Fills a server on this machine with moving players, for tests/bench/load. It prints "playing"
// once all are, and after --seconds more a line of JSON about them. It plays on for a minute.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "common/os/stop.hpp"
#include "tests/bench/crowd/campaign.hpp"
#include "tests/bench/crowd/light_player.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-crowd";
// Real players' frames are not in step, so the server hears from someone all the time.
constexpr std::size_t kPhases = 16;
constexpr std::size_t kJoiningAtOnce = 32;
constexpr double kLongestJoinSeconds = 60;
// For clocks to settle, and for each room's first save.
constexpr double kSettlingSeconds = 2;

struct Flags {
  std::uint16_t port = 0;
  std::filesystem::path data_dir;
  std::size_t rooms = 1;
  double seconds = 10;
};

class Crowd {
 public:
  Crowd(Endpoint server, std::vector<std::string> rooms)
      : server_{server}, rooms_{std::move(rooms)} {}

  // It ends early at a signal, or when `is_over` says so.
  Result<> play(double seconds, const std::function<bool()>& is_over = {}) {
    const Micros ends_at = os::now() + static_cast<Micros>(seconds * kMicrosPerSecond);
    constexpr Micros kPhaseLength = kMicrosPerSecond / kTicksPerSecond / kPhases;
    while (os::now() < ends_at && !os::stop_requested() && !(is_over && is_over())) {
      if (auto joined = add_players(); !joined) return joined;
      for (std::size_t index = phase_; index < players_.size(); index += kPhases) {
        if (const auto played = players_[index].advance(os::now()); !played) {
          return fail("room '" + players_[index].room() + "': " + played.error().message);
        }
      }
      phase_ = (phase_ + kPhases / 2 - 1) % kPhases;  // which keeps partners apart
      due_at_ = std::max(due_at_ + kPhaseLength, os::now() - kPhaseLength * Micros{kPhases});
      os::sleep_until(due_at_);
    }
    return {};
  }

  [[nodiscard]] bool has_joined() const { return playing_ == rooms_.size() * kSeats; }

  std::vector<LightPlayer::Tally> take_tallies() {
    std::vector<LightPlayer::Tally> tallies;
    for (LightPlayer& player : players_) tallies.push_back(player.take_tally());
    return tallies;
  }

 private:
  Result<> add_players() {
    while (playing_ < players_.size() && players_[playing_].is_playing()) ++playing_;
    const std::size_t next = players_.size();
    if (next == rooms_.size() * kSeats || next == playing_ + kJoiningAtOnce) return {};
    return Host::connect(server_).map([&](Host host) {
      players_.emplace_back(std::move(host), rooms_[next / kSeats], next % kSeats, next + 1);
    });
  }

  Endpoint server_;
  std::vector<std::string> rooms_;
  std::vector<LightPlayer> players_;
  std::size_t playing_ = 0;  // all before this one are
  std::size_t phase_ = 0;
  Micros due_at_ = 0;
};

void print(const std::vector<LightPlayer::Tally>& tallies, double seconds) {
  const auto describe = [&](const char* name, std::uint64_t LightPlayer::Tally::*count) {
    double sum = 0;
    for (const LightPlayer::Tally& tally : tallies) sum += static_cast<double>(tally.*count);
    const auto least = static_cast<double>(std::ranges::min(tallies, {}, count).*count);
    std::cout << ", \"" << name << R"(_per_s": {"mean": )"
              << sum / static_cast<double>(tallies.size()) / seconds
              << ", \"least\": " << least / seconds << "}";
  };
  std::cout << "{\"players\": " << tallies.size();
  describe("ticks", &LightPlayer::Tally::ticks);
  describe("snapshots", &LightPlayer::Tally::snapshots);
  describe("moves", &LightPlayer::Tally::moves);
  describe("changes", &LightPlayer::Tally::changes);
  std::cout << "}\n" << std::flush;
}

Result<> run(const Flags& flags) {
  std::vector<std::string> rooms;
  for (std::size_t room = 1; room <= flags.rooms; ++room) {
    rooms.push_back("crowd-" + std::to_string(room));
  }
  auto saved = Campaign::play().and_then(
      [&](const Campaign& campaign) { return campaign.spread(rooms, flags.data_dir); });
  if (!saved) return saved;

  os::catch_stop_signals();
  Crowd crowd{{kLoopback, flags.port}, std::move(rooms)};
  if (auto joined = crowd.play(kLongestJoinSeconds, [&] { return crowd.has_joined(); }); !joined) {
    return joined;
  }
  if (!crowd.has_joined()) return fail("not everyone could join");
  if (auto settled = crowd.play(kSettlingSeconds); !settled) return settled;
  crowd.take_tallies();
  std::cout << "playing\n" << std::flush;
  if (auto played = crowd.play(flags.seconds); !played) return played;
  if (os::stop_requested()) return fail("it was stopped early");
  print(crowd.take_tallies(), flags.seconds);
  return crowd.play(kLongestJoinSeconds);
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  Flags flags;
  cli::CommandLine line{kProgram, "Fills a server of the city, on loopback, with moving players."};
  line.integer("--port N", flags.port, 1, UINT16_MAX, "The server's").required();
  line.text("--data-dir DIR", flags.data_dir, "The server's, where each room is given a save")
      .required();
  line.integer("--rooms N", flags.rooms, 1, 2000, "Of two players each");
  line.real("--seconds S", flags.seconds, 1, 3600, "How long to count for");
  if (const auto status = line.parse(argc, argv)) return *status;
  const auto outcome = run(flags);
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
