#pragma once

#include <cstdint>

#include "common/net/input_codec.hpp"

namespace handfast {

// One seat's input on each tick, from what its client has said so far. `now` is always the last
// tick that the room has settled: that one and those before it never change.
class InputTimeline {
 public:
  // How long a silent player's movement is repeated, and how long until they count as away.
  static constexpr Ticks kCoastTicks = 30;
  static constexpr Ticks kAwayTicks = 60;

  // `before` is what the seat's runner was last told: the press counters go on from there.
  explicit InputTimeline(Input before = {});

  // A change that comes too late is applied on the next tick.
  void receive(const InputChanges& changes, Tick through, Tick now);
  // The connection has ended. The next one starts afresh, but continues the press counters.
  void rest(Tick now);
  // As rest(), but the player still counts as here, while their game fetches a new world.
  void restart(Tick now);
  // As rest(), but the grip is let go too.
  void release(Tick now);

  // Call it once for each tick, in order.
  Input advance(Tick tick);

  [[nodiscard]] bool is_steered(Tick now) const { return within(kAwayTicks, heard_at_, now); }
  [[nodiscard]] Tick heard_through() const { return heard_through_; }
  // It grows whenever the schedule changes.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  // What has been applied lately, and what is going to be.
  [[nodiscard]] const InputChanges& schedule() const { return schedule_; }

 private:
  void plan(Tick tick, Input input);

  InputChanges schedule_;  // never empty
  Input applied_;
  Input wanted_;  // the last that the client asked for
  Tick heard_through_ = kNever;
  Tick heard_at_ = kNever;
  Tick rests_at_ = kNever;
  Tick steady_until_ = kNever;  // before this tick, advance() need not look at the schedule
  std::uint32_t revision_ = 0;
};

}  // namespace handfast
