#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"
#include "server/admin.hpp"

namespace handfast {

// Whether the text is all of a key's fingerprint, in lower case.
[[nodiscard]] bool is_fingerprint(std::string_view text);

// Who is kept out. A change waits for the disk, and does not happen unless it is stored.
class BanList {
 public:
  static constexpr const char* kFileName = "server-bans";

  // From here on it is kept in that folder.
  [[nodiscard]] Result<> read(const std::filesystem::path& folder);

  [[nodiscard]] const std::vector<Ban>& all() const { return bans_; }
  // Null for one who is welcome.
  [[nodiscard]] const Ban* find(const std::string& key, IpAddress address) const;
  // It replaces an earlier ban of the same key.
  [[nodiscard]] Result<> add(const Ban& ban);
  [[nodiscard]] Result<> remove(const std::string& key);

 private:
  [[nodiscard]] Result<> become(std::vector<Ban> bans);

  std::optional<std::filesystem::path> path_;
  std::vector<Ban> bans_;
};

}  // namespace handfast
