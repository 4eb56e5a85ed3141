#pragma once

#include <string>

#include "client/app/flow.hpp"

namespace handfast::app {

// Prints what the window shows as a line of JSON whenever that changes, for scripts and tests.
// docs/command-line.md lists the keys.
class StatePrinter {
 public:
  void print(const Flow& flow);

 private:
  std::string last_;
};

}  // namespace handfast::app
