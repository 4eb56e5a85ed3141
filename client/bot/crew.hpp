#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "client/bot/bot.hpp"
#include "client/bot/report.hpp"
#include "client/bot/route.hpp"

namespace handfast {

// What bots do. With neither a route nor wandering, they stand still.
struct Errand {
  std::optional<Route> route;
  bool wanders = false;
  std::uint64_t seed = 1;
};

// The bots of one room, and the count of what the server says they did.
class Crew {
 public:
  // One bot for each of `seats`.
  [[nodiscard]] static Result<Crew> join(Errand errand, std::vector<OnlineOptions> seats);

  [[nodiscard]] std::size_t size() const { return bots_.size(); }
  [[nodiscard]] const Bot& bot(std::size_t index) const { return bots_[index]; }
  void advance(std::size_t index, Micros now);

  // The route is finished, or something has failed.
  [[nodiscard]] bool has_ended() const { return report_.finished || failure_; }
  [[nodiscard]] bool has_connected() const;
  [[nodiscard]] Report report() const;
  // An error unless they connected, and finished the route if they had one.
  [[nodiscard]] Result<> outcome() const;

 private:
  struct Totals {
    std::uint64_t ticks = 0;
    std::uint64_t throws = 0;
    std::uint64_t catch_attempts = 0;
    std::uint64_t catches = 0;
    std::uint64_t restarts = 0;
  };

  Crew() = default;
  void count(const World& world, const State& confirmed);

  Errand errand_;
  std::vector<Bot> bots_;
  std::optional<Micros> began_at_;
  Micros now_ = 0;
  std::optional<Totals> totals_;  // the room's own, at the last snapshot
  Report report_;
  std::optional<Error> failure_;
};

}  // namespace handfast
