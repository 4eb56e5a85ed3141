#pragma once

#include <cstddef>

#include "common/sim/nearby.hpp"
#include "common/sim/tick.hpp"

// Quick ways to the Device of an object whose street is awake. Most objects have no row, and
// state.devices.get() would go on to search all that the room remembers.

namespace handfast {

inline Device awake_device(const State& state, const Object& object) {
  return state.devices.awake.get(object.id);
}

// Calls visit(object, device) for each awake object of a class, with no search: objects and rows
// are both in order of id. `device` is a copy. The visit may add rows, but must erase none.
inline void for_each_awake_device(const World& world, const State& state, ObjectClass kind,
                                  auto&& visit) {
  const Table<Device>& rows = state.devices.awake;
  std::ptrdiff_t passed = 0;
  for_each_awake(world, state, kind, [&](const Object& object) {
    auto row = rows.begin() + passed;
    while (row != rows.end() && row->id < object.id) ++row;
    passed = row - rows.begin();
    const Device device = row != rows.end() && row->id == object.id ? row->value : Device{};
    visit(object, device);
  });
}

inline void for_each_awake_device(const TickContext& tick, ObjectClass kind, auto&& visit) {
  for_each_awake_device(tick.world, tick.state, kind, visit);
}

}  // namespace handfast
