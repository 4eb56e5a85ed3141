#include "common/authoring/tiled/disk.hpp"

#include <system_error>

#include "common/authoring/tiled/limits.hpp"
#include "common/os/files.hpp"

namespace handfast::tiled {

namespace fs = std::filesystem;

Result<std::string> read_exactly(const fs::path& file) {
  return os::read_file(file, kMaxFileBytes).map([](const Bytes& bytes) {
    return std::string{bytes.begin(), bytes.end()};
  });
}

Result<> check_writable(const fs::path& file, std::string_view text, bool has_changed) {
  const auto refuse = [&](const std::string& why) {
    return fail("cannot write " + file.string() + ": " + why);
  };
  if (text.size() > kMaxFileBytes) {
    return refuse("it would be larger than " + std::to_string(kMaxFileBytes >> 20U) + " MiB");
  }
  if (has_changed) return refuse("it has changed since it was opened");
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return refuse("it is read-only");
  }
  return {};
}

}  // namespace handfast::tiled
