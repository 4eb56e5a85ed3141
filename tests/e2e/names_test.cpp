#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/desk.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

TEST(OneWindow, ANameServerThatNeverAnswersLeavesTheWindowWorking) {
  // A sanitizer's runtime would otherwise insist on being loaded first.
  Desk desk{{"--join", "friend.invalid"},
            {{"LD_PRELOAD", program_path("libstuck-names.so")},
             {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}}};
  desk.see_screen("connecting");
  desk.xdotool({"key", "Escape"});
  desk.see_screen("title");
  EXPECT_THAT(desk.game().errors(), testing::HasSubstr("looking up friend.invalid"));
}

}  // namespace
}  // namespace handfast::test
