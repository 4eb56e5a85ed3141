#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/testkit/testkit_gtest.hpp"

namespace handfast::testkit {

inline Level flat(std::vector<Prop> props = {}) {
  return {.picture = {"........................",  //
                      "........................",  //
                      "...1........C...........",  //
                      "########################"},
          .props = std::move(props)};
}

inline Level yard() { return {.files = test::source_path("assets/worlds/yard")}; }

inline std::filesystem::path yard_route(const std::string& name) {
  return yard().files / "routes" / (name + ".route");
}

inline void expect_failure(const std::string& cause, const std::function<void()>& attempt) {
  EXPECT_THAT(attempt, testing::ThrowsMessage<Failure>(testing::HasSubstr(cause)));
}

}  // namespace handfast::testkit
