#pragma once

#include <limits>
#include <span>
#include <vector>

#include "client/bot/report.hpp"
#include "tests/lab/drill_log.hpp"

namespace handfast {

// The part of an attempt in which a clasp is its catch: from the cue to the attempt's end.
struct CatchWindow {
  Tick from = kNever;
  Tick until = kNever;
};

// How local a partner's hand felt, pooled over runs. docs/figures.md defines each figure.
class DrillFigures {
 public:
  void add(const World& world, std::span<const CatchWindow> attempts, const DrillLog& lagged,
           const ServerLog& without_lag);
  void write_to(Report& report) const;

 private:
  static constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();  // JSON's null

  struct Share {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;

    void count(bool is_part) {
      part += is_part ? 1 : 0;
      ++whole;
    }
    [[nodiscard]] double value() const {
      return whole == 0 ? kNoFigure : static_cast<double>(part) / static_cast<double>(whole);
    }
  };

  void add_catches(std::span<const CatchWindow> attempts, const DrillLog& lagged,
                   const ServerLog& without_lag);
  void add_take_backs(const ClientLog& client);
  void add_launches(const ServerLog& server, const ClientLog& client, Seat seat);
  void add_own_ticks(const World& world, const ServerLog& server, const ClientLog& client,
                     Seat seat);

  std::uint64_t attempts_ = 0;
  Share kept_;
  Share late_;  // of each catch on each client
  std::uint64_t undone_ = 0;
  std::uint64_t withdrawn_ = 0;
  Share exact_launches_;
  Share exact_own_ticks_;
  std::vector<double> linked_errors_;
};

}  // namespace handfast
