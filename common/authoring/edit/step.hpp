#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "common/authoring/edit/project.hpp"

// How commands are written: straight through, as if nothing could fail.

namespace handfast::edit {

// Unwinds a command. It never leaves attempt().
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse(const std::string& why) { throw Refusal{why}; }

template <typename T>
T need(Result<T> result) {
  if (!result) refuse(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// What `work` returns, or why it refused.
template <typename Work, typename T = std::invoke_result_t<Work>>
Result<T> attempt(Work&& work) {
  try {
    if constexpr (std::is_void_v<T>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Refusal& refusal) {
    return fail(refusal.what());
  }
}

// The same, as one step of the history, of which a refusal leaves nothing.
template <typename Work, typename T = std::invoke_result_t<Work>>
Result<T> as_step(Project& project, std::string_view label, Work&& work) {
  std::optional<Result<T>> outcome;
  static_cast<void>(project.change(label, [&]() -> Result<> {
    outcome.emplace(attempt(work));
    return *outcome ? Result<>{} : fail(outcome->error());
  }));
  return std::move(*outcome);
}

// A map to change and put back.
inline MapFile copy_of(const Project& project, std::string_view map) {
  return *need(project.need_map(map));
}

}  // namespace handfast::edit
