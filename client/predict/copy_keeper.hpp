#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/predict/copy_question.hpp"
#include "common/net/control.hpp"
#include "common/saves/saved_game.hpp"

namespace handfast {

// A player's own copy of a room's save. Snapshots hold all that a save does, so it is taken from
// them: it costs no traffic, and is as new as the last word of a server that vanishes.
class CopyKeeper {
 public:
  struct RoomNow {
    const std::shared_ptr<const World>& world;
    const State& confirmed;
    const Welcome& welcome;
    const std::string& name;  // of the copy
  };

  // Without a store it does nothing.
  explicit CopyKeeper(std::shared_ptr<SaveStore> store) : store_{std::move(store)} {}

  void take(const Welcome& welcome);
  void take(const Declined& declined);
  // Call it on each frame that has a snapshot of the newest Welcome's epoch.
  void advance(const RoomNow& room, Micros now);
  // The connection is ending.
  void finish(const World& world, const State& confirmed);
  // Of an offer. Call it when all that was sent before has arrived.
  [[nodiscard]] std::vector<Offer> next_parts();

  [[nodiscard]] const CopyQuestion* question() const;
  // To set a copy aside, it waits for the disk.
  [[nodiscard]] Result<> answer(CopyAnswer given);
  [[nodiscard]] std::string trouble() const;

 private:
  enum class Step : std::uint8_t {
    Comparing,
    Dating,  // they differ, and the time of the copy here is being read
    Asking,
    Offering,
    Keeping,
    Idle,  // something else is playing that game, or the copy here cannot be read
  };

  void compare(const RoomNow& room);
  void offer();
  void begin_to_ask();

  std::shared_ptr<SaveStore> store_;
  GameKey key_;
  std::unique_ptr<SavedGame> game_;
  std::shared_ptr<const World> world_;
  Step step_ = Step::Comparing;
  std::optional<std::uint32_t> lineage_;

  std::string unreadable_;  // why

  CopyQuestion question_;
  std::future<std::int64_t> saved_at_;
  Bytes offered_;
  std::size_t sent_ = 0;
};

}  // namespace handfast
