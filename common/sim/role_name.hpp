#pragma once

#include "common/sim/runner.hpp"

namespace handfast {

// Routes, the list of games and the reports that scripts read all spell these, so they cannot
// change.
constexpr const char* role_name(Role role) {
  return role == Role::Alchemist ? "alchemist" : "striker";
}

}  // namespace handfast
