#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What there is to play and to watch. `data` is the user's data folder, if they have one.

namespace handfast::app {

using Paths = std::vector<std::filesystem::path>;

// Those that are shipped, and then the folders, lone maps and exported worlds in DATA/worlds.
[[nodiscard]] Paths find_worlds(const std::optional<std::filesystem::path>& data);
[[nodiscard]] Paths find_routes(const std::filesystem::path& world);
// Those in DATA/replays, the latest first.
[[nodiscard]] Paths find_replays(const std::optional<std::filesystem::path>& data);

// A shipped world is stored by its name alone, so that it is still found once the game has moved.
[[nodiscard]] std::string world_source(const std::filesystem::path& world);
[[nodiscard]] std::filesystem::path world_path(const std::string& source);

// A file's or an object's name as a menu shows it: "first-street" is "First street".
[[nodiscard]] std::string in_words(std::string name);
// As a person types or pastes it: perhaps in quotes, or starting with "~/".
[[nodiscard]] std::filesystem::path typed_path(const std::string& typed);

}  // namespace handfast::app
