#pragma once

#include <type_traits>
#include <utility>

#include "common/base/result.hpp"
#include "tests/testkit/testkit.hpp"

namespace handfast::test {

template <typename T>
T or_fail(Result<T> result) {
  if (!result) throw testkit::Failure{result.error().message};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace handfast::test
