#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace handfast::test {

// A new, empty folder that is removed with all it holds. Failures throw, which fails the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return path_ / name;
  }

  // Returns the file's path. `name` may include folders.
  std::filesystem::path write(const std::string& name, std::string_view text);

 private:
  std::filesystem::path path_;
};

}  // namespace handfast::test
