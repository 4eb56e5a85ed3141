#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace handfast {

// What really happened in a soak, and what went wrong.
struct Tally {
  // One fault tends to repeat on every tick, so the first of each spell is enough.
  static constexpr std::size_t kMostFaults = 40;

  std::map<std::string, std::uint64_t> counts;
  std::vector<std::string> faults;

  void add_fault(const std::string& fault) {
    ++counts["faults"];
    if (faults.size() < kMostFaults) faults.push_back(fault);
  }
};

}  // namespace handfast
