#include "tests/fuzz/files.hpp"

#include <algorithm>
#include <fstream>

#include "common/os/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::fuzz {

namespace fs = std::filesystem;

fs::path fresh_folder() {
  static const test::Scratch scratch;
  for (const std::string kit : {"tiles", "templates"}) {
    if (!fs::exists(scratch / kit)) fs::copy(test::source_path("assets/" + kit), scratch / kit);
  }
  fs::path folder = scratch / "worlds/fuzzed";
  fs::remove_all(folder);
  fs::create_directories(folder);
  return folder;
}

fs::path put_file(const fs::path& path, ByteView bytes) {
  std::ofstream file{path, std::ios::binary};
  require(static_cast<bool>(file << text_of(bytes) << std::flush), "scratch files can be written");
  return path;
}

Bytes bytes_in(const fs::path& path) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20U;
  return must(os::read_file(path, kMostBytes));
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator{folder, missing}) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace handfast::fuzz
