#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// The worlds that inputs are about, and play in them.
namespace handfast::fuzz {

const World& yard();

// Those streets of the yard, cut loose from the rest.
World excerpt(const std::vector<std::string>& streets);

// A few short streets with seams, a gate and one of most things, close together. It is quick to
// pack and to send, and it does not change with the yard, so a kept finding goes on meaning the
// same.
std::shared_ptr<const World> small_world();

// Wanders on for some ticks. What it comes to must survive a snapshot and a save.
State play(const World& world, State state, std::uint64_t seed, Ticks ticks);

// A new game, which `choice` puts beside any one of the objects, played for a moment.
void visit(const World& world, std::uint32_t choice);

}  // namespace handfast::fuzz
