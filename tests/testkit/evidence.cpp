#include "tests/testkit/evidence.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <string>
#include <system_error>

namespace handfast::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxNameBytes = 100;

fs::path parent_for(const testkit::Options& options) {
  if (!options.replays.empty()) return options.replays;
  const char* chosen = std::getenv("HANDFAST_REPLAYS");
  return chosen != nullptr && *chosen != '\0' ? chosen : fs::temp_directory_path();
}

}  // namespace

Evidence::Evidence(const testkit::Options& options) {
  std::string name = options.name.substr(0, kMaxNameBytes);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.'; }, '_');
  const fs::path parent = fs::absolute(parent_for(options));
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  std::string path = parent / ("handfast-" + name + "-XXXXXX");
  if (::mkdtemp(path.data()) == nullptr) {
    const std::error_code problem{errno, std::generic_category()};
    throw testkit::Failure{"cannot make a folder in " + parent.string() + ": " + problem.message()};
  }
  folder_ = path;
}

Evidence::~Evidence() {
  std::error_code ignored;
  if (!is_kept_) {
    fs::remove_all(folder_, ignored);
  } else if (fs::exists(replay(), ignored)) {
    std::cerr << "To watch this game: handfast --replay " << replay() << '\n';
  } else {
    std::cerr << "Nobody played this game. What there is of it is in " << folder_ << '\n';
  }
}

}  // namespace handfast::test
