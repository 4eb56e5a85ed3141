#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "testkit.hpp"

namespace handfast::testkit {

// A Game that is named after its GoogleTest, and also keeps its replay if an assertion has failed.
class TestGame : public Game {
 public:
  explicit TestGame(const Level& level, Options options = {})
      : Game{level, named(std::move(options))} {}

  ~TestGame() override {
    if (testing::Test::HasFailure()) keep_replay();
  }

 private:
  static Options named(Options options) {
    if (const auto* test = testing::UnitTest::GetInstance()->current_test_info()) {
      options.name = std::string{test->test_suite_name()} + "." + test->name();
    }
    return options;
  }
};

}  // namespace handfast::testkit
