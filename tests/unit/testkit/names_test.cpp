#include "tests/testkit/names.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "common/os/files.hpp"
#include "tests/support/paths.hpp"

// The compiler makes event_name() know every event, so the lists kept by hand are checked against
// it.

namespace handfast::test {
namespace {

TEST(Events, ARunnersTallyHasASlotForEachOfTheirs) {
  EXPECT_EQ(event_name(static_cast<EventKind>(kRunnerEventKinds)), "")
      << "kRunnerEventKinds must count up to a runner's last event";
}

TEST(Events, TheKitsManualListsEachOne) {
  const std::string manual = os::read_text(source_path("docs/testkit.md"), 1 << 20).value();
  const std::string list = manual.substr(manual.find("## Events"));
  for (unsigned number = 0; number <= UINT8_MAX; ++number) {
    const std::string name{event_name(static_cast<EventKind>(number))};
    EXPECT_TRUE(name.empty() || list.find('`' + name + '`') != std::string::npos) << name;
  }
}

}  // namespace
}  // namespace handfast::test
