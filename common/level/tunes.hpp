#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "common/level/pack.hpp"

namespace handfast {

// As os::read_file().
using ReadFile = std::function<Result<Bytes>(const std::string& path, std::size_t max_bytes)>;

// For a world that may have left its tunes on disk, which write_pack(world) would leave out. So is
// one whose file has gone or changed, as a missing one is when a world is compiled.
// The paths of those are added to `left_out`.
Pack write_pack(const World& world, const ReadFile& read,
                std::vector<std::string>* left_out = nullptr);

}  // namespace handfast
