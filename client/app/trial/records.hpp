#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client/app/trial/ghost.hpp"
#include "common/base/result.hpp"

namespace handfast::app {

// What a player has achieved in one world, whichever game it was in: DATA/records/WORLD holds a
// file that says they have finished it, and the ghost of their best run in each district.
class Records {
 public:
  using Report = std::function<void(const std::string& line)>;

  // Without a data folder it has nothing, and keeps nothing.
  Records(const std::optional<std::filesystem::path>& data, std::string_view world, Report report);

  [[nodiscard]] bool has_finished() const;
  void note_finished() const;

  // `district` is its object's name. An error names the file, which is left as it is.
  [[nodiscard]] Result<std::optional<Ghost>> best_run(std::string_view district) const;
  // Unless the one that is there is as fast. One that cannot be read is moved aside first.
  void keep_if_best(std::string_view district, const Ghost& run) const;

 private:
  [[nodiscard]] std::filesystem::path ghost_path(std::string_view district) const;

  std::optional<std::filesystem::path> folder_;
  Report report_;
};

}  // namespace handfast::app
