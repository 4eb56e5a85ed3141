#pragma once

// The three things that handfast-server can be. Each returns the status to exit with.

namespace handfast {

int server_main(int argc, const char* const* argv);
int admin_main(int argc, const char* const* argv);
int allocation_main(int argc, const char* const* argv);

}  // namespace handfast
