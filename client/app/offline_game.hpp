#pragma once

#include "client/app/game.hpp"

namespace handfast::app {

// Two people, or two pilots if there is a route.
[[nodiscard]] Result<std::unique_ptr<Game>> local_game(const Options& options,
                                                       const Content& content);
[[nodiscard]] Result<std::unique_ptr<Game>> solo_game(const Options& options,
                                                      const Content& content);
// The two stand hand in hand at the world's start, behind the menus.
[[nodiscard]] std::unique_ptr<Game> backdrop_game(const std::shared_ptr<const World>& world);

}  // namespace handfast::app
