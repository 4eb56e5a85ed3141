#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "tests/support/process.hpp"

namespace handfast::test {

inline void expect_one_line(const std::string& errors, const std::string& cause) {
  EXPECT_THAT(errors, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
}

// The same, of a program that failed.
inline void expect_one_line(const Outcome& outcome, const std::string& cause) {
  EXPECT_THAT(outcome.status, testing::AnyOf(1, 2)) << cause;
  expect_one_line(outcome.errors, cause);
}

}  // namespace handfast::test
