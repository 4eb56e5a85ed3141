#include <string>

#include "common/net/chat.hpp"
#include "tests/net/played.hpp"

namespace handfast::testkit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class Chatting : public Played {
 protected:
  Player open_the_room() {
    serve(crate_street());
    return arrive({.name = " Zoë\n"}, kFar);
  }

  void expect_refusal(const std::string& text, const std::string& why) {
    EXPECT_THAT([&] { speaker.say(text); }, ThrowsMessage<Failure>(HasSubstr(why)));
  }

  Player speaker = open_the_room();
  Player listener = arrive({.name = "走者"}, kFar);
};

TEST_F(Chatting, NamesAreShownUntilTheSeatIsFree) {
  pass(1);
  EXPECT_EQ(listener.name_of(1), "Zoë");
  EXPECT_EQ(speaker.name_of(2), "走者");
  speaker.leave();
  pass(2);
  EXPECT_EQ(listener.name_of(1), "");
  EXPECT_THROW(arrive({.name = std::string(49, 'n')}), Failure);
}

TEST_F(Chatting, LinesReachOnlyTheRoomOnceEachInOrderAndAsPlainText) {
  const Player neighbour = arrive({.room = "next door"});
  const std::string longest(kMaxChatBytes, 'a');
  speaker.say("¡Salta! 👋 <b>%s{}");
  speaker.say(longest);
  speaker.say("a\nb\x1b[2J\xff\xe2\x80\xae");
  pass(3);
  listener.say("ok");
  pass(3);
  EXPECT_THAT(listener.heard(), ElementsAre(Line{1, "¡Salta! 👋 <b>%s{}"}, Line{1, longest},
                                            Line{1, "a b?[2J????"}, Line{2, "ok"}));
  EXPECT_THAT(neighbour.heard(), IsEmpty());
}

TEST_F(Chatting, WhatIsPastALimitIsRefusedWithTheReason) {
  expect_refusal(" \n", "empty");
  expect_refusal(std::string(301, 'a'), "300 bytes");
  for (int line = 0; line < ChatAllowance::kBurst; ++line) speaker.say("go");
  expect_refusal("go", "too many");
  pass(3);
  speaker.say("go");
  pass(3);
  EXPECT_EQ(listener.heard().size(), 6U);
}

}  // namespace
}  // namespace handfast::testkit
