#pragma once

#include <filesystem>

#include "tests/testkit/testkit.hpp"

namespace handfast::test {

// A game's folder. It is written as the game goes on, so that a crash leaves it too, and is removed
// at the end unless it is to be kept.
class Evidence {
 public:
  explicit Evidence(const testkit::Options& options);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;
  // If it is kept, stderr is told where.
  ~Evidence();

  void keep() { is_kept_ = true; }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::filesystem::path data_folder() const { return folder_ / "data"; }
  [[nodiscard]] std::filesystem::path replay() const { return folder_ / "game.replay"; }

 private:
  std::filesystem::path folder_;
  bool is_kept_ = false;
};

}  // namespace handfast::test
