#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::fuzz {

// A parser, and what is done with whatever it accepts. libFuzzer and the test suite run the same.
struct Target {
  std::string_view name;
  void (*run)(ByteView input);    // crashes or throws only if it has found a fault
  std::vector<Bytes> (*seeds)();  // sound inputs, for mutation to start from
  bool is_text = false;
};

extern const Target admin_target;
extern const Target client_target;
extern const Target datagram_target;
extern const Target invite_target;
extern const Target pack_target;
extern const Target replay_target;
extern const Target route_target;
extern const Target save_target;
extern const Target server_target;
extern const Target text_target;
extern const Target tiled_target;
extern const Target tune_target;

inline void require(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error{"it should hold that " + std::string{what}};
}

template <typename T>
T must(Result<T> result) {
  if (!result) throw std::logic_error{"it should not fail: " + result.error().message};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// Whether it was accepted. A refusal must say why.
template <typename T>
bool is_accepted(const Result<T>& result) {
  require(result || !result.error().message.empty(), "a refusal gives its cause");
  return result.has_value();
}

}  // namespace handfast::fuzz
