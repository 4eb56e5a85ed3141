#pragma once

#include <cstdint>
#include <optional>

#include "client/bot/bot.hpp"
#include "common/base/random.hpp"
#include "tests/lab/lab.hpp"
#include "tests/lab/soak/tally.hpp"

namespace handfast {

// A wanderer on a machine of its own, to which one mishap happens after another.
class UnluckyPlayer {
 public:
  struct Setup {
    Seat seat = 0;
    std::uint64_t seed = 0;
    double haste = 1;     // divides the time between mishaps
    bool leaves = false;  // otherwise one session must last the whole soak
  };

  UnluckyPlayer(Lab& lab, Tally& tally, const Setup& setup);
  UnluckyPlayer(const UnluckyPlayer&) = delete;
  UnluckyPlayer& operator=(const UnluckyPlayer&) = delete;
  ~UnluckyPlayer();

  // While it is spared, nothing happens to it that would end its connection.
  void spare(bool is_spared) { is_spared_ = is_spared; }
  // Adds its last session's counts to the tally.
  void leave();

 private:
  void frame(Micros now);
  void begin_mishap(Micros now);
  void end_mishap(Micros now);
  void join();
  void watch(Micros now);
  [[nodiscard]] Micros lasting(double least_s, double most_s);

  Lab& lab_;
  Tally& tally_;
  Setup setup_;
  Random random_;
  MachineId machine_;
  std::optional<Bot> bot_;

  bool is_spared_ = false;
  bool is_cut_off_ = false;
  bool is_frozen_ = false;
  std::optional<Micros> mishap_ends_at_;
  Micros next_mishap_at_ = 0;
  Micros well_at_ = 0;  // when it last played, or had a reason not to

  Phase phase_ = Phase::Connecting;
  bool has_played_ = false;  // in this session
  const World* world_ = nullptr;
  std::uint64_t reconnects_ = 0;
  std::uint64_t snapshots_before_connection_ = 0;
};

}  // namespace handfast
