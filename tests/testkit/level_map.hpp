#pragma once

#include <filesystem>
#include <optional>

#include "tests/testkit/testkit.hpp"

namespace handfast::test {

// A picture and its props as Tiled files, so that they meet the same checks as a designer's, and a
// child can load them. The checkpoint `start` is where runner 1 is drawn, and crates are named
// crate_1, crate_2 and so on, in reading order. It gives the path to load.
std::filesystem::path write_level(const testkit::Level& level, const std::filesystem::path& folder);

// The foot of the first tile that holds this character.
std::optional<testkit::Point> find_foot(const testkit::Level& level, char letter);

}  // namespace handfast::test
