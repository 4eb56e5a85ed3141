#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "common/base/result.hpp"
#include "common/level/pack.hpp"
#include "common/os/stamp.hpp"

// Which files something was made from, and whether they have changed since.

namespace handfast::tiled {

struct Input {
  std::string path;
  BlobHash hash{};  // of a file's content or a folder's list of maps; zero if it cannot be read

  auto operator<=>(const Input&) const = default;
};

using Inputs = std::set<Input>;

// Both note what they find, even if it is nothing.
[[nodiscard]] Result<std::string> read_input(const std::filesystem::path& file, Inputs& inputs);
// Those of its files that end in .tmx, .tmj or .json.
[[nodiscard]] Result<std::set<std::filesystem::path>> list_maps(const std::filesystem::path& folder,
                                                                Inputs& inputs);

// Reads a file again only when its stamp has changed, or is too recent to trust.
class Watch {
 public:
  // Until the next call, each file is looked at only once.
  void look_again() { ++round_; }
  [[nodiscard]] bool still_hold(const Inputs& inputs);

 private:
  struct Sight {
    std::optional<os::Stamp> stamp;
    BlobHash hash{};
    std::uint64_t round = 0;
  };

  const BlobHash& hash_of(const std::string& path);

  std::map<std::string, Sight> sights_;
  std::uint64_t round_ = 1;
};

}  // namespace handfast::tiled
