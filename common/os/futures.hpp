#pragma once

#include <chrono>
#include <future>
#include <utility>

namespace handfast {

// Whether get() would return at once.
template <typename Future>
[[nodiscard]] bool has_come(const Future& future) {
  return future.valid() && future.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

template <typename T>
[[nodiscard]] std::future<T> at_once(T value) {
  std::promise<T> promise;
  promise.set_value(std::move(value));
  return promise.get_future();
}

}  // namespace handfast
