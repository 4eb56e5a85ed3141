#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/base/bytes.hpp"

namespace handfast::fuzz {

// An empty folder, which is the same one each time and goes when the program ends. As in
// assets/worlds/NAME, the game's tiles and templates are at ../../tiles and ../../templates.
std::filesystem::path fresh_folder();

// It does not wait for the disk. Gives the path back.
std::filesystem::path put_file(const std::filesystem::path& path, ByteView bytes);
Bytes bytes_in(const std::filesystem::path& path);
// By name. None if the folder is missing.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace handfast::fuzz
