#pragma once

#include "client/app/game.hpp"

namespace handfast::app {

// Two people, or two pilots if there is a route.
[[nodiscard]] std::unique_ptr<Game> local_game(const Content& content);
[[nodiscard]] std::unique_ptr<Game> solo_game(const Content& content);
// The two stand hand in hand at the world's start, behind the menus.
[[nodiscard]] std::unique_ptr<Game> backdrop_game(const Content& content);

}  // namespace handfast::app
