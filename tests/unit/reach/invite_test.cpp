#include "common/net/invite.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "common/base/random.hpp"
#include "common/net/invite_addresses.hpp"

namespace handfast {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Invite kEvening{.addresses = {{"203.0.113.7"}, {"192.168.1.20"}},
                      .room = "pale-arch-417",
                      .secret = RoomSecret{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12},
                      .fingerprint = "00112233445566778899"};
// Invites are kept for weeks, so this must always be read as above.
const std::string kEveningText =
    "handfast-"
    "11fr80128hk8hapcxw8k40cp03h0w0c1a012g6q0rbccmpp2wk3d0pk8c9q041061050r3gg28a1c60vept1q";
constexpr std::size_t kDash = 8;

std::vector<std::string> texts(const std::vector<HostAndPort>& addresses) {
  std::vector<std::string> all;
  for (const HostAndPort& address : addresses) all.push_back(to_string(address));
  return all;
}

// What the text is read as, written again, or else why it is refused.
std::string reread(const std::string& text) {
  const auto again = read_invite_or_address(text).and_then(write_invite);
  return again ? *again : again.error().message;
}

TEST(Invite, KeepsItsFormat) {
  EXPECT_EQ(write_invite(kEvening).value(), kEveningText);
  const Invite read = read_invite(kEveningText).value();
  EXPECT_THAT(texts(read.addresses), ElementsAre("203.0.113.7:27614", "192.168.1.20:27614"));
  EXPECT_EQ(read.room, kEvening.room);
  EXPECT_EQ(read.secret, kEvening.secret);
  EXPECT_EQ(read.fingerprint, kEvening.fingerprint);
}

TEST(Invite, HoldsNamesAndPortsAndMayLackTheRest) {
  const Invite plain{{{"play.example.org", 7000}, {"10.8.0.2", 7000}, {"10.0.0.1"}}};
  const Invite read = read_invite(write_invite(plain).value()).value();
  EXPECT_EQ(texts(read.addresses), texts(plain.addresses));
  EXPECT_EQ(read.room + read.fingerprint, "");
  EXPECT_FALSE(read.secret);

  const std::string shortest = write_invite({{{"a"}}}).value();
  EXPECT_EQ(reread(shortest), shortest);
}

TEST(Invite, SurvivesAChat) {
  const std::string& text = kEveningText;
  std::string shouted = text;
  for (char& each : shouted) each = static_cast<char>(std::toupper(each));
  std::string misread = text;
  std::ranges::replace(misread, '0', 'O');
  std::ranges::replace(misread, '1', 'l');
  const auto broken_by = [&](const std::string& gap) {
    return text.substr(0, 40) + gap + text.substr(40);
  };
  for (const std::string& pasted :
       {shouted, misread, " \t" + text + "\r\n", "\"" + text + "\"", "“" + text + "”",
        "```\n" + text + "\n```", "\uFEFF" + text + "\u00A0", broken_by(" "), broken_by("\r\n> "),
        broken_by("\u200B"), broken_by("-\n"), "handfast–" + text.substr(kDash + 1),
        "[21:04] Handfast is up, Handfast 2 night: " + text + ". See you at 8!",
        "handfast --join " + text}) {
    EXPECT_EQ(reread(pasted), text) << pasted;
  }
}

TEST(Invite, NamesEveryWrongCharacter) {
  for (std::size_t at = kDash + 2; at < kEveningText.size(); ++at) {
    std::string typed = kEveningText;
    typed[at] = typed[at] == 'x' ? 'u' : 'x';
    EXPECT_THAT(reread(typed), HasSubstr("character " + std::to_string(at - kDash) + " after"));
  }
}

TEST(Invite, IsNeverTakenForAHostWhenAPartIsLost) {
  for (std::size_t size = kDash + 2; size < kEveningText.size(); ++size) {
    EXPECT_THAT(read_invite(kEveningText.substr(0, size)).error().message, HasSubstr("cut short"));
    if (size > 30) {
      EXPECT_THAT(reread(kEveningText.substr(0, size)), HasSubstr("cut short"));
    }
  }
  EXPECT_THAT(reread(kEveningText.substr(3)), HasSubstr("neither"));
  EXPECT_THAT(reread(kEveningText.substr(3) + "."), HasSubstr("neither"));
}

TEST(Invite, SaysWhatElseIsWrong) {
  std::string swapped = kEveningText;
  std::ranges::reverse(swapped.begin() + 20, swapped.begin() + 26);
  EXPECT_THAT(reread(swapped), HasSubstr("typo"));
  EXPECT_THAT(reread("handfast-2" + kEveningText.substr(kDash + 2)), HasSubstr("another version"));
  EXPECT_THAT(reread(std::string(kMostPastedBytes + 1, 'a')), HasSubstr("too long"));
  EXPECT_THAT(read_invite("hello").error().message, HasSubstr("not an invite"));
}

TEST(Invite, LeavesAddressesAlone) {
  for (const std::string host :
       {"192.168.1.20:7000", "handfast:27614", "handfast-1.example.org:1",
        "handfast-1-7d9f8c6b5-abcde.games.svc.cluster.local:7000", "handfast-server:27614"}) {
    EXPECT_THAT(texts(read_invite_or_address(host).value().addresses), ElementsAre(host));
  }
}

TEST(Invite, RefusesToHoldWhatCouldNotBeRead) {
  const HostAndPort longest{std::string(253, 'a')};
  EXPECT_FALSE(write_invite({}));
  EXPECT_FALSE(write_invite({std::vector(kMostInviteAddresses + 1, HostAndPort{"a"})}));
  EXPECT_FALSE(write_invite({{longest, longest}}));
  EXPECT_FALSE(write_invite({{{"a b"}}}));
  EXPECT_FALSE(write_invite({{{"a", 0}}}));
  EXPECT_FALSE(write_invite({{{"a"}}, "line\nbreak"}));
  EXPECT_FALSE(write_invite({{{"a"}}, "", std::nullopt, "not hex"}));
  EXPECT_TRUE(write_invite({{longest}, std::string(64, 'r'), RoomSecret{}, kEvening.fingerprint})
                  .and_then(read_invite));
}

TEST(Invite, DamageNeverMakesAnotherInvite) {
  Random random{8};
  for (int trial = 0; trial < 100; ++trial) {
    std::string text = kEveningText;
    for (int edits = random.between(1, 4); edits > 0; --edits) {
      text.replace(random.next() % text.size(), random.next() % 3, random.next() % 3,
                   static_cast<char>(random.next()));
    }
    const auto read = read_invite(text).and_then(write_invite);
    EXPECT_EQ(read.value_or(kEveningText), kEveningText) << text;
  }
}

IpAddress ip(const std::string& text) { return parse_ip_address(text).value(); }

const std::vector<os::Interface> kLaptop{{"docker0", ip("172.17.0.1")},
                                         {"wlan0", ip("192.168.1.20")},
                                         {"tailscale0", ip("100.101.2.3")},
                                         {"wlan0:1", ip("192.168.1.20")}};

TEST(InviteAddresses, AreTheRoutersAndEveryInterfaces) {
  EXPECT_THAT(
      texts(invite_addresses({{kAnyAddress, 7}, {}, Endpoint{ip("203.0.113.7"), 8}}, kLaptop)),
      ElementsAre("203.0.113.7:8", "100.101.2.3:7", "192.168.1.20:7", "172.17.0.1:7"));
  EXPECT_THAT(texts(invite_addresses({{ip("192.168.1.20"), 7}}, kLaptop)),
              ElementsAre("192.168.1.20:7"));
  EXPECT_THAT(texts(invite_addresses({{kAnyAddress, 7}}, {})), ElementsAre("127.0.0.1:7"));
}

TEST(InviteAddresses, BridgesToContainersCannotCrowdOutTheLan) {
  std::vector<os::Interface> many = kLaptop;
  for (IpAddress each = 1; each < 20; ++each) many.push_back({"br-x", ip("10.0.0.0") + each});
  const auto chosen = texts(invite_addresses({{kAnyAddress, 7}}, many));
  EXPECT_EQ(chosen.size(), kMostInviteAddresses);
  EXPECT_THAT(chosen, testing::Contains("192.168.1.20:7"));
}

TEST(InviteAddresses, PublicOnesReplaceTheRest) {
  const auto given = parse_public_addresses(" Play.Example.org, 203.0.113.9:27614").value();
  EXPECT_THAT(texts(invite_addresses({{kAnyAddress, 7}, given, Endpoint{1, 1}}, kLaptop)),
              ElementsAre("play.example.org:7", "203.0.113.9:27614"));
  for (const char* wrong : {"", "a,", "a:0", "::1", "a,b,c,d,e,f,g,h,i"}) {
    EXPECT_FALSE(parse_public_addresses(wrong)) << wrong;
  }
}

TEST(InviteAddresses, ScopesEndWhereTheyShould) {
  for (const char* text : {"9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0",
                           "172.15.255.255", "172.32.0.0", "192.169.0.0", "223.255.255.255"}) {
    EXPECT_EQ(scope_of(ip(text)), Scope::Public) << text;
  }
  EXPECT_EQ(scope_of(ip("172.31.255.255")), Scope::Private);
  EXPECT_EQ(scope_of(ip("100.127.255.255")), Scope::Carrier);
  EXPECT_EQ(scope_of(ip("255.255.255.255")), Scope::Nowhere);
}

}  // namespace
}  // namespace handfast
