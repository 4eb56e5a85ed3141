#pragma once

#include "client/app/game.hpp"

namespace handfast::app {

// Starts a server in this process, and joins it as any guest would.
[[nodiscard]] Result<std::unique_ptr<Game>> host_game(const Options& options,
                                                      const Content& content);
[[nodiscard]] Result<std::unique_ptr<Game>> join_game(const Options& options,
                                                      const Content& content);

}  // namespace handfast::app
