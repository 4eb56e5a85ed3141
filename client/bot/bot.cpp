#include "client/bot/bot.hpp"

#include <algorithm>

namespace handfast {

void Bot::advance(Micros now) {
  session_->advance(now, [this](Seat seat, const State& shown) {
    const auto is_here = [](const Runner& runner) { return runner.presence == Presence::Here; };
    has_started_ = has_started_ || std::ranges::all_of(shown.runners, is_here);
    return pilot_ && has_started_ ? pilot_->decide(*session_->world(), shown, seat) : Intent{};
  });
}

std::string Bot::activity() const {
  if (!has_started_) return "waiting for a partner";
  if (is_done()) return "done";
  return pilot_ ? pilot_->activity() : "idle";
}

}  // namespace handfast
