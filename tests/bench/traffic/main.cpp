// Whole IP packets for each player on the 150 ms link. Two real sessions fidget at each checkpoint
// of the campaign in turn, in the lab, so the figures do not depend on the machine.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/predict/online_session.hpp"
#include "common/cli/command_line.hpp"
#include "tests/bench/crowd/campaign.hpp"
#include "tests/bench/crowd/fidget.hpp"
#include "tests/lab/lab.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-traffic";
constexpr LinkProfile kLink{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};
constexpr double kMostDown = 4000;
constexpr double kMostUp = 3000;

// Each second, for one player.
struct Rates {
  std::string place;
  double down = 0;
  double up = 0;
  double changes = 0;
};

struct ChangeCounter final : RoomObserver {
  void on_tick(std::string_view /*room*/, const TickInputs& inputs, const State& /*state*/,
               std::span<const Event> /*events*/) override {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      if (inputs.seats[seat] != last.seats[seat]) ++changes;
    }
    last = inputs;
  }

  TickInputs last;
  std::uint64_t changes = 0;
};

// Bytes are counted as they are sent, so those that the link loses are in.
Result<Rates> measure(const Campaign& campaign, const Save& save, std::uint64_t seed,
                      double seconds) {
  ChangeCounter counter;
  Lab lab{seed};
  const auto started =
      lab.start_server(campaign.world, {.rooms = {.observer = &counter},
                                        .only_room = "traffic",
                                        .first_state = restore(*campaign.world, save).state});
  if (!started) return fail(started.error());
  std::array fidgets{Fidget{kSeats * seed}, Fidget{kSeats * seed + 1}};
  const IntentSource intents = [&](Seat seat, const State&) { return fidgets[seat].next(); };
  std::array<std::unique_ptr<OnlineSession>, kSeats> players;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    // Prediction changes nothing that is sent, and would take most of the time.
    auto opened = OnlineSession::open({.address = Lab::address(), .seat = seat, .predicts = false});
    if (!opened) return fail(opened.error());
    players[seat] = std::move(*opened);
    lab.set_frame(lab.network().add_machine(kLink),
                  [&, seat](Micros now) { players[seat]->advance(now, intents); });
  }
  const auto are_playing = [&] {
    return std::ranges::all_of(
        players, [](const auto& player) { return player->status().phase == Phase::Playing; });
  };
  if (!lab.run_until(are_playing, 300)) return fail("nobody could play at " + save.checkpoint);
  lab.run_for(2);

  const auto totals = [&] {
    return std::array{lab.server().counts().bytes_out,
                      players[0]->counts().bytes_up + players[1]->counts().bytes_up,
                      counter.changes};
  };
  const auto before = totals();
  lab.run_for(seconds);
  const auto after = totals();
  const auto is_troubled = [](const auto& player) {
    return player->counts().reconnects + player->counts().desyncs > 0;
  };
  if (!are_playing() || std::ranges::any_of(players, is_troubled)) {
    return fail("play was interrupted at " + save.checkpoint);
  }
  const auto rate = [&](std::size_t which) {
    return static_cast<double>(after[which] - before[which]) / kSeats / seconds;
  };
  return Rates{save.checkpoint, rate(0), rate(1), rate(2)};
}

void print(const std::string& name, const Rates& rates) {
  std::cout << "| " << name << " | " << std::lround(rates.down) << " | " << std::lround(rates.up)
            << " | " << std::round(rates.changes * 10) / 10 << " |\n";
}

Result<> run(double seconds) {
  const auto campaign = Campaign::play();
  if (!campaign) return fail(campaign.error());
  const auto places = static_cast<double>(campaign->saves.size());
  std::vector<Rates> all;
  Rates mean;
  for (const Save& save : campaign->saves) {
    const auto rates = measure(*campaign, save, all.size() + 1, seconds);
    if (!rates) return fail(rates.error());
    all.push_back(*rates);
    mean.down += rates->down / places;
    mean.up += rates->up / places;
    mean.changes += rates->changes / places;
  }
  const Rates most_down = std::ranges::max(all, {}, &Rates::down);
  const Rates most_up = std::ranges::max(all, {}, &Rates::up);
  std::cout << "| Each second | Bytes down | Bytes up | Changes of input |\n|---|---|---|---|\n";
  print("The mean of " + std::to_string(all.size()) + " checkpoints", mean);
  print("The most down, at `" + most_down.place + "`", most_down);
  print("The most up, at `" + most_up.place + "`", most_up);
  print("Target", {"", kMostDown, kMostUp, Fidget::kChangesPerSecond});
  if (mean.down > kMostDown || mean.up > kMostUp) return fail("the mean is over its target");
  return {};
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  double seconds = 20;
  cli::CommandLine line{kProgram, "Counts a player's bytes all over the city, on the 150 ms link."};
  line.real("--seconds S", seconds, 1, 3600, "Simulated time at each checkpoint");
  if (const auto status = line.parse(argc, argv)) return *status;
  const auto outcome = run(seconds);
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
