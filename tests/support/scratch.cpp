#include "tests/support/scratch.hpp"

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include "common/os/files.hpp"

namespace handfast::test {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "handfast-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw std::system_error{errno, std::generic_category(), name};
  }
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view text) {
  if (const auto done = os::write_text(path_ / name, text); !done) {
    throw std::runtime_error{done.error().message};
  }
  return path_ / name;
}

}  // namespace handfast::test
