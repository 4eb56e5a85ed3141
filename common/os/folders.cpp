#include "common/os/folders.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <system_error>

namespace handfast::os {
namespace {

namespace fs = std::filesystem;

fs::path path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

Result<fs::path> user_folder(const char* variable, const char* under_home) {
  // The XDG rules say to ignore a relative path.
  if (const fs::path chosen = path_in(variable); chosen.is_absolute()) return chosen / "handfast";
  if (const fs::path home = path_in("HOME"); !home.empty()) return home / under_home / "handfast";
  return fail(std::string{"neither HOME nor "} + variable + " is set");
}

fs::path installed_under() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

}  // namespace

Result<fs::path> data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }
Result<fs::path> cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }
Result<fs::path> config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

Result<fs::path> assets_folder() {
  std::error_code problem;
  fs::path folder = path_in("HANDFAST_ASSETS");
  if (folder.empty()) folder = installed_under() / "share/handfast";
  fs::path found = fs::canonical(folder, problem);
  if (problem || !fs::is_directory(found, problem)) {
    return fail("the game's assets are not in " + folder.string() +
                "; set HANDFAST_ASSETS to their folder");
  }
  return found;
}

Result<fs::path> packs_folder() {
  if (!path_in("HANDFAST_ASSETS").empty()) return fail("the packs are of other assets");
  return installed_under() / "share/handfast-packs";
}

bool may_write_in(const fs::path& folder) {
  return ::faccessat(AT_FDCWD, folder.c_str(), W_OK, AT_EACCESS) == 0;
}

}  // namespace handfast::os
