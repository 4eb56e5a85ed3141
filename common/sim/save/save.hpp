#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// A room's progress, by names, so that it outlives edits to the world. See docs/keeping.md.

namespace handfast {

// A place, told by the landmark nearest to it.
struct SavedPlace {
  std::string street;
  std::string landmark;  // a checkpoint or a way to another street; empty if an end is nearer
  Vec2 from_landmark;
  bool is_near_end = false;  // rather than the start
  Vec2 from_corner;          // the bottom one at that end; used if there is no such landmark

  bool operator==(const SavedPlace&) const = default;
};

// How an object stands. With no place and a default setting, it is as it was placed.
struct Standing {
  std::optional<SavedPlace> place;
  DeviceSetting setting;

  bool operator==(const Standing&) const = default;
};

struct SavedObject {
  std::string name;
  std::string kind;  // its class's name
  Standing now;
  Vec2 velocity;
  // As in Undo, by the names of checkpoints.
  std::string first_section;
  std::string section;
  Standing before;
  Fixed wounds;  // an enemy's

  bool operator==(const SavedObject&) const = default;
};

struct SavedTime {
  std::string district;  // the name of one of World::districts()
  DistrictTime time;

  bool operator==(const SavedTime&) const = default;
};

struct Save {
  std::string checkpoint;             // the last that both runners reached
  std::vector<std::string> unlocked;  // every such checkpoint, the latest last
  Role first_seat = Role::Alchemist;
  std::vector<std::string> flags;    // those that are raised, in order of name
  std::vector<SavedObject> objects;  // in order of name
  std::vector<std::string> walked;   // streets, in order of name
  std::vector<SavedTime> times;      // in order of name
  bool finished = false;
  bool lanterns = false;  // a runner carries one

  bool operator==(const Save&) const = default;
};

struct Restored {
  State state;
  Save leftovers;                  // what this world has no place for
  std::vector<std::string> notes;  // a line for each leftover, and each thing that had to move
};

// `leftovers` are those of the room's last restore. They go into every save, so that they return
// when their objects do.
Save take_save(const World& world, const State& state, const Save& leftovers = {});

// A room at tick 1. Both runners are at `checkpoint`, or else at the save's. It cannot fail.
Restored restore(const World& world, const Save& save, EntityId checkpoint = kNoEntity,
                 Rules rules = {});

// For a live reload: the same room at the same tick in an edited world, with the runners, crates
// and switches as they stood.
Restored carry_over(const World& from, const State& state, const World& to,
                    const Save& leftovers = {});

// Whether a room may begin at this checkpoint: the world marks it open, the save has been there, or
// the game is finished and it is a district's first.
bool may_begin_at(const World& world, const Save& save, std::string_view checkpoint);

}  // namespace handfast
