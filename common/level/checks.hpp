#pragma once

#include <span>
#include <string_view>

#include "common/base/result.hpp"
#include "common/level/street.hpp"

// The rules of limits.hpp and of the class table. World::assemble applies them all. The Tiled
// loader also calls the smaller ones, so that it can say where in a file each fault lies.

namespace handfast {

// UTF-8, with no control characters, so that it is safe to print.
[[nodiscard]] Result<> check_name(std::string_view name);

[[nodiscard]] Result<> check_street_size(double length, double height);
[[nodiscard]] Result<> check_path(const PathSpec& path);
[[nodiscard]] Result<> check_block(const Block& block, Vec2 street_size);
[[nodiscard]] Result<> check_object(const Object& object, Vec2 street_size);
[[nodiscard]] Result<> check_seam(const Street& street, const Street& next);

// Everything but the names by which streets and objects refer to each other.
[[nodiscard]] Result<> check_streets(std::span<const Street> streets);

}  // namespace handfast
