#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "client/predict/connection.hpp"
#include "client/predict/input_pacer.hpp"
#include "client/predict/own_inputs.hpp"
#include "client/predict/tick_clock.hpp"
#include "common/sim/fact_sheet.hpp"
#include "tests/bench/crowd/fidget.hpp"

namespace handfast {

// To a server, a player who has its world already. It rebuilds each snapshot's facts and checks
// their hash, but makes no state of them and runs no rules, so a thousand fit on one core.
class LightPlayer {
 public:
  struct Tally {
    std::uint64_t snapshots = 0;
    std::uint64_t moves = 0;    // snapshots in which its runner was somewhere new
    std::uint64_t changes = 0;  // of input, that the server applied
    std::uint64_t ticks = 0;    // that the server ran
  };

  LightPlayer(Host host, std::string room, Seat seat, std::uint64_t seed);

  // One frame. After an error it is of no more use.
  [[nodiscard]] Result<> advance(Micros now);

  [[nodiscard]] bool is_playing() const { return own_.has_value(); }
  [[nodiscard]] const std::string& room() const { return room_; }
  // Since it was last taken.
  [[nodiscard]] Tally take_tally();

 private:
  struct Baseline {
    Tick tick = kNever;
    FactSheet facts;
  };

  [[nodiscard]] Result<> take(const Connection::News& news, Micros now);
  [[nodiscard]] Result<> take(const Snapshot& snapshot, Micros now);
  void count(const Snapshot& snapshot, const FactSheet& facts);
  void play(Micros now);
  [[nodiscard]] Tick confirmed() const;

  Connection connection_;
  std::string room_;
  Seat seat_;
  Fidget fidget_;
  std::optional<Epoch> epoch_;  // once it is welcomed
  std::deque<Baseline> baselines_;
  TickClock clock_;
  std::optional<OwnInputs> own_;
  InputPacer pacer_;
  Tick tick_ = kNever;  // the last one that has our input
  Input applied_;
  Tally tally_;
};

}  // namespace handfast
