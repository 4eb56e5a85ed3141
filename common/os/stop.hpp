#pragma once

namespace handfast::os {

// From here on, SIGINT and SIGTERM only make stop_requested() true. A second signal of the same
// kind ends the process, in case it is stuck.
void catch_stop_signals();

[[nodiscard]] bool stop_requested();

}  // namespace handfast::os
