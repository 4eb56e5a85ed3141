#pragma once

#include <cstdint>

#include "common/math/vec2.hpp"

namespace handfast {

// An index into World::streets().
using StreetId = std::uint16_t;
constexpr StreetId kMaxStreets = 4096;

// Names a thing in a room, the same on every machine and after every rollback.
using EntityId = std::uint32_t;
constexpr EntityId kNoEntity = 0;
constexpr EntityId kRoomEntity = 1;
constexpr EntityId kFirstRunnerEntity = 2;  // plus the seat
constexpr EntityId kLinkEntity = 4;
constexpr EntityId kTerrainEntity = 5;       // everything solid that never moves
constexpr EntityId kFirstStreetEntity = 16;  // plus the StreetId
constexpr EntityId kFirstObjectEntity = 8192;

struct Place {
  StreetId street = 0;
  Vec2 position;

  constexpr bool operator==(const Place&) const = default;
};

}  // namespace handfast
