#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/time.hpp"
#include "common/saves/save_store.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/save/watch.hpp"

namespace handfast {

// One room's progress while it is played, on a server or offline. Nobody else can play that game
// until this is destroyed. Only wait() waits for the disk.
class SavedGame {
 public:
  static constexpr Micros kInterval = kMicrosPerSecond / 2;

  // Begins to read the save. Without a store there is none, and nothing is written.
  SavedGame(std::shared_ptr<SaveStore> store, GameKey key, SaveStore::Report report);
  SavedGame(const SavedGame&) = delete;
  SavedGame& operator=(const SavedGame&) = delete;
  ~SavedGame();

  // False while the save is still being read. An error means that the game must not be played.
  [[nodiscard]] Result<bool> is_ready();
  [[nodiscard]] Result<> wait();
  // Whether that is all that the error from is_ready() says.
  [[nodiscard]] static bool is_played_elsewhere(const Error& error) {
    return error.message.ends_with(SaveStore::kPlayedElsewhere);
  }

  // The rest need it to be ready.
  [[nodiscard]] bool has_save() const { return save_.has_value(); }
  // The last that was read or written. It needs has_save().
  [[nodiscard]] const Save& last_save() const { return *save_; }
  [[nodiscard]] Save progress(const World& world, const State& state) const;
  [[nodiscard]] bool may_begin_at(const World& world, std::string_view checkpoint) const;
  // At the checkpoint, if it is not kNoEntity. Otherwise at the save's, or at the world's start.
  [[nodiscard]] State begin(const World& world, EntityId checkpoint, Rules rules = {});
  // Puts another save in the place of its own.
  [[nodiscard]] State begin_from(const World& world, Save other, Rules rules = {});
  [[nodiscard]] State carry_over(const World& from, const State& state, const World& to);

  // Call it as often as you like. It saves what has changed, once in each kInterval.
  void note(const World& world, const State& state, Micros now);
  void note_at_once(const World& world, const State& state);
  // Whether or not anything has changed.
  void save(const World& world, const State& state);
  // Why it is not being saved. Empty while all is well.
  [[nodiscard]] std::string trouble() const;

 private:
  [[nodiscard]] State adopt(Restored restored);
  [[nodiscard]] Error refusal(const Error& cause) const;
  void put(const World& world, const State& state, Save save);

  std::shared_ptr<SaveStore> store_;
  GameKey key_;
  SaveStore::Report report_;
  Result<> claimed_;
  std::optional<Save> save_;  // the last that was read or written
  Save leftovers_;
  SaveWatch watch_;
  std::optional<Micros> noted_at_;
  bool has_put_ = false;
};

// Null unless the world has a checkpoint of that name.
[[nodiscard]] const Object* find_checkpoint(const World& world, std::string_view name);

}  // namespace handfast
