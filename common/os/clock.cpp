#include "common/os/clock.hpp"

#include <chrono>
#include <thread>

namespace handfast::os {

Micros now() {
  const auto elapsed = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(elapsed).count();
}

void sleep_for(Micros length) { std::this_thread::sleep_for(std::chrono::microseconds{length}); }

void sleep_until(Micros moment) { sleep_for(moment - now()); }

}  // namespace handfast::os
