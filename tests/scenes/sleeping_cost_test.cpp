#include <gtest/gtest.h>

#include "common/net/sheet_delta.hpp"
#include "tests/kit/long_city.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;

TEST(SleepingStreets, AddNothingToASnapshotOrToWhatIsAwake) {
  LongCity few{10};
  LongCity many{300};
  EXPECT_LT(few.serve().delta.size(), many.serve().delta.size());
  ASSERT_EQ(many.receive(), Ledger::Verdict::Agreed);
  ASSERT_GE(many.state().parked.size(), 298U);

  FactLister lister;
  const FactSheet first = lister.list(many.state());
  EXPECT_EQ(first.awake.size(), FactLister{}.list(few.state()).awake.size());
  for (int snapshot = 0; snapshot < 100; ++snapshot) {
    ASSERT_EQ(few.serve().delta.size(), many.serve().delta.size());
    ASSERT_EQ(many.receive(), Ledger::Verdict::Agreed);
  }
  EXPECT_EQ(lister.list(many.state()).asleep, first.asleep);
}

TEST(FactSheet, GivesTheSameBytesAndHashesAsPlainFactsThroughSleepAndWaking) {
  Scene scene{layout({crate("crate", 6).with(Property::Global),
                      spot(ObjectClass::Lever, "lever", 2).with(Property::Global)})};
  FactLister lister;
  FactSheet sent;
  FactSheet received;
  Facts before;
  scene.watch([&] {
    const Facts facts = facts_of(scene.state());
    const FactSheet& sheet = lister.list(scene.state());
    Bytes plain;
    Bytes delta;
    write_delta(before, facts, plain);
    write_sheet_delta(sent, sheet, delta);
    ASSERT_EQ(delta, plain);
    received = apply_sheet_delta(received, delta).value();
    ASSERT_TRUE(received.says_the_same_as(sheet));
    ASSERT_EQ(received.whole(), facts);
    ASSERT_EQ(received.hash(), hash_of(facts));
    before = facts;
    sent = sheet;
  });
  use(scene);
  push_past(scene, "crate", 10);
  leave(scene, 0);
  EXPECT_EQ(scene.state().parked.size(), 1U);
  restart(scene);
}

}  // namespace
}  // namespace handfast
