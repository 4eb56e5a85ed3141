#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "common/base/time.hpp"

namespace handfast {

// What Agones' `rooms` counter should say. An allocation adds one to it and tells the server
// nothing more, so each rise is a promise of a room, which is kept when one opens or else expires.
class RoomLedger {
 public:
  explicit RoomLedger(Micros promise_length) : promise_length_{promise_length} {}

  void see_counter(std::int64_t count, Micros now) {
    for (; known_ < count; ++known_) promises_.push_back(now + promise_length_);
    known_ = count;
  }
  // Once the sidecar has taken a change of ours.
  void note_change(std::int64_t difference) { known_ += difference; }

  // Returns how many promises have expired.
  std::size_t see_rooms(std::size_t rooms, Micros now) {
    for (; rooms_ < rooms && !promises_.empty(); ++rooms_) promises_.pop_front();
    rooms_ = rooms;
    return std::erase_if(promises_, [now](Micros ends_at) { return ends_at <= now; });
  }

  [[nodiscard]] std::int64_t due() const {
    return static_cast<std::int64_t>(rooms_ + promises_.size());
  }
  [[nodiscard]] bool has_promises() const { return !promises_.empty(); }

 private:
  Micros promise_length_;
  std::int64_t known_ = 0;
  std::size_t rooms_ = 0;
  std::deque<Micros> promises_;  // when each ends
};

}  // namespace handfast
