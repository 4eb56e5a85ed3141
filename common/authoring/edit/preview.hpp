#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/authoring/edit/project.hpp"
#include "common/level/world.hpp"

namespace handfast::authoring {
class Workbench;
}

namespace handfast::edit {

// A fault or a warning of `handfast-world check`.
struct Problem {
  bool is_fault = true;
  std::string text;
  std::optional<std::filesystem::path> file;
  ItemId object = 0;  // in that file, if it is about one
};

// What to show for a problem. The id is 0 if it is about a whole map.
std::optional<ObjectRef> subject_of(const Project& project, const Problem& problem);

struct Preview {
  std::shared_ptr<const World> world;  // without its faulty parts; null if too little is left
  std::vector<Problem> problems;       // the faults first
  std::uint64_t revision = 0;          // of the snapshot
  std::size_t streets_compiled = 0;
};

// Compiles unsaved work, and each time only the streets that have changed. Use it from one thread
// at a time, which need not be the project's.
class Previewer {
 public:
  Previewer();
  ~Previewer();

  [[nodiscard]] Preview compile(const Snapshot& snapshot);

 private:
  std::unique_ptr<authoring::Workbench> bench_;
};

// The same world, in which a new game begins on the floor at or below that point of a street.
[[nodiscard]] Result<World> starting_at(const World& world, StreetId street, Vec2 point);

// Writes the world as one file that the game and the server open. It refuses one that has a fault.
[[nodiscard]] Result<> export_world(const Preview& preview, const std::filesystem::path& file);
// Where the game looks for an exported world of that name, to offer it among its own.
[[nodiscard]] Result<std::filesystem::path> export_path(const std::string& world_name);

}  // namespace handfast::edit
