#include "common/os/sibling.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace handfast::os {

Error become_sibling(const std::string& program, std::vector<std::string> arguments) {
  std::error_code ignored;
  std::string path =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / program;
  std::vector<char*> words{path.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  ::execv(path.c_str(), words.data());
  const std::error_code cause{errno, std::generic_category()};
  return {"cannot run " + path + ": " + cause.message()};
}

}  // namespace handfast::os
