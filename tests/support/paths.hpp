#pragma once

#include <filesystem>
#include <string>

namespace handfast::test {

// Such as source_path("assets/worlds/yard").
[[nodiscard]] std::filesystem::path source_path(const std::string& relative = {});
// Such as program_path("handfast-server"). Make the test suite depend on that target.
[[nodiscard]] std::filesystem::path program_path(const std::string& name);

}  // namespace handfast::test
