#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace handfast::os {

// Why the last system call failed, in words.
inline std::string last_error() { return std::generic_category().message(errno); }

}  // namespace handfast::os
