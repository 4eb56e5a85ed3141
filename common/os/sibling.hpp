#pragma once

#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace handfast::os {

// Replaces this process with the program of that name in its own folder. It returns only if it
// cannot, with the reason.
[[nodiscard]] Error become_sibling(const std::string& program, std::vector<std::string> arguments);

}  // namespace handfast::os
