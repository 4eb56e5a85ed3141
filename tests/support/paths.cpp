#include "tests/support/paths.hpp"

namespace handfast::test {

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path{HANDFAST_SOURCE_DIR} / relative;
}

std::filesystem::path program_path(const std::string& name) {
  return std::filesystem::path{HANDFAST_BIN_DIR} / name;
}

}  // namespace handfast::test
