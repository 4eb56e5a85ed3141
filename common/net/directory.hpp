#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace handfast {

constexpr std::size_t kMaxServerNameBytes = 64;
constexpr std::size_t kMostListedWorlds = 16;
constexpr std::size_t kMostListedRooms = 100;

// One that has no secret, a player, and a free seat.
struct OpenRoom {
  std::string name;
  std::string world;
  std::string player;
  std::string place;  // the street of its checkpoint

  bool operator==(const OpenRoom&) const = default;
};

// What a server shows to one who comes with only its address.
struct Directory {
  std::string name;
  std::string message;
  std::vector<std::string> worlds;  // the first is the default
  std::vector<OpenRoom> rooms;

  bool operator==(const Directory&) const = default;
};

}  // namespace handfast
