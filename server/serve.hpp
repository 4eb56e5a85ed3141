#pragma once

#include <functional>

#include "server/server.hpp"

namespace handfast {

// Runs the server on the real clock until `should_stop`, and then shuts it down. An error says that
// some progress is not saved.
Result<> serve(Server& server, const std::function<bool()>& should_stop);

}  // namespace handfast
