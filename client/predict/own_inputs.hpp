#pragma once

#include "common/net/input_codec.hpp"

namespace handfast {

// What this player has done, for as long as the server or a rollback may still need it.
class OwnInputs {
 public:
  // `before` is what the server last applied to the seat: the press counters go on from there.
  explicit OwnInputs(Input before) : changes_{{kNever, before}} {}

  // Whether the input changed. Ticks must rise.
  bool record(Tick tick, const Intent& intent);
  // The server has heard every change through `heard`, and no tick up to `confirmed` is rerun.
  void acknowledge(Tick heard, Tick confirmed);

  [[nodiscard]] const InputChanges& changes() const { return changes_; }
  // As many of the newest as fit in a message.
  [[nodiscard]] InputChanges unacknowledged() const;

 private:
  InputChanges changes_;  // never empty
  Tick heard_ = kNever;
};

}  // namespace handfast
