#pragma once

#include <filesystem>
#include <string>

#include "common/base/result.hpp"
#include "common/net/invite.hpp"

namespace handfast::app {

// It is stored nowhere, and yet is the same each time that this game is hosted from this folder.
[[nodiscard]] Result<RoomSecret> hosted_secret(const std::filesystem::path& data_folder,
                                               const std::string& world, const std::string& room);

}  // namespace handfast::app
