#pragma once

#include <cstdint>
#include <memory>

#include "common/sim/facts.hpp"

namespace handfast {

// A state's facts, with those of sleeping streets set apart and shared. Sending a snapshot and
// checking one then take no longer in a room that remembers much.
struct FactSheet {
  Facts awake;
  std::shared_ptr<const Facts> asleep;  // may be null
  std::uint64_t asleep_hash = 0;

  [[nodiscard]] Facts whole() const;
  // That of whole().
  [[nodiscard]] std::uint64_t hash() const { return hash_of(awake) + asleep_hash; }
  [[nodiscard]] bool says_the_same_as(const FactSheet& sheet) const {
    return awake == sheet.awake && asleep_hash == sheet.asleep_hash;
  }
};

FactSheet sheet_of(const Facts& whole);

// Lists one state after another, and what sleeps only when that has changed.
class FactLister {
 public:
  const FactSheet& list(const State& state);

 private:
  State listed_;  // it keeps the shared rows from being changed in place
  FactSheet sheet_;
};

}  // namespace handfast
