#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/desk.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

TEST(OneWindow, ANameServerThatNeverAnswersLeavesTheWindowWorking) {
  // A sanitizer's runtime would otherwise insist on being loaded first.
  Desk desk{{},
            {{"LD_PRELOAD", program_path("libstuck-names.so")},
             {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}}};
  desk.see_screen("title");
  desk.xdotool({"key", "Down", "Return"});
  desk.see_screen("join");
  desk.xdotool({"type", "friend.invalid"});
  desk.xdotool({"key", "Return"});
  desk.see_screen("connecting");
  // On a loaded machine the wait may end first. Escape leaves that page too.
  desk.xdotool({"key", "Escape"});
  desk.see("Escape take effect", [](const Json& shown) {
    return shown.at("screen") == "join" || shown.at("screen") == "title";
  });
  EXPECT_THAT(desk.game().errors(), testing::HasSubstr("looking up friend.invalid"));
}

}  // namespace
}  // namespace handfast::test
