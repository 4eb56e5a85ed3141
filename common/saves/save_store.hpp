#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace handfast {

struct SaveSummary {
  std::string world;
  std::string room;
  std::string place;          // the street of its checkpoint
  std::int64_t saved_at = 0;  // in seconds since 1970
};

// The saved games of one folder. Servers and windows may use a folder at once, each through a store
// of its own, but only one of them plays a game at a time. Any thread may call it.
class SaveStore {
 public:
  // Hears when saving fails or works again, and what a save has lost to an edit. It is called on
  // any thread.
  using Report = std::function<void(const std::string& line)>;

  // Refuses a database that is damaged or newer. A folder that cannot be written is no reason to
  // refuse: games go on, and say that they are not being saved.
  [[nodiscard]] static Result<std::shared_ptr<SaveStore>> open(const std::filesystem::path& folder,
                                                               Report report);

  // These three wait for the disk, which takes a few milliseconds.
  // The newest first.
  [[nodiscard]] Result<std::vector<SaveSummary>> list();
  // Such as "pale-arch-417". No save has it, in any world.
  [[nodiscard]] Result<std::string> fresh_room_name();
  // Refuses a game that is being played.
  [[nodiscard]] Result<> erase(const std::string& world, const std::string& room);
};

}  // namespace handfast
