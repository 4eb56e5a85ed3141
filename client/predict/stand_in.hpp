#pragma once

#include <memory>

#include "client/predict/online_session.hpp"

namespace handfast {

// An online session that also plays the other seat while no friend is connected to it. Then plays()
// is true of both seats, and the intent source is asked for both. That runner's presence is Away,
// as in a solo game. seat() is always the player's own.
[[nodiscard]] Result<std::unique_ptr<OnlineSession>> open_with_stand_in(OnlineOptions options);

}  // namespace handfast
