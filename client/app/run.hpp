#pragma once

#include "client/app/options.hpp"
#include "common/base/result.hpp"

namespace handfast::app {

// The whole program, once its command line is read.
[[nodiscard]] Result<> run(const Options& options);

}  // namespace handfast::app
