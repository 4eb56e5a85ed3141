#pragma once

#include <string>

#include "common/level/pack.hpp"
#include "common/saves/save_store.hpp"
#include "common/sim/save/save.hpp"

// Two friends' copies of one save.

namespace handfast {

// Equal for states whose saves a player could not tell apart. It ignores speeds, how far platforms
// have run, who has which role, and fractions of a tile.
[[nodiscard]] BlobHash progress_digest(const World& world, const State& state);

// Whether nothing has been done that a save would keep.
[[nodiscard]] bool is_blank(const World& world, const State& state);

// The street of the save's checkpoint, as a list of games shows it.
[[nodiscard]] std::string place_of(const World& world, const Save& save);

// Keeps a save that is about to be replaced as a game of its own, whose name it gives. It waits for
// the disk.
[[nodiscard]] Result<std::string> set_aside(SaveStore& store, const World& world,
                                            const std::string& room, const Save& save);

}  // namespace handfast
