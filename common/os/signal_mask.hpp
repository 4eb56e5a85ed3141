#pragma once

namespace handfast::os {

// For a thread that calls a library which writes to sockets: a broken one is then an error, and not
// the end of the process. Other signals go to the other threads.
void block_signals_on_this_thread();

}  // namespace handfast::os
