#include <gtest/gtest.h>

#include <exception>
#include <ostream>
#include <set>

#include "tests/fuzz/files.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }  // NOLINT

namespace {

class Fuzz : public testing::TestWithParam<Target> {
 protected:
  static void expect_no_fault(ByteView input, const std::string& name) {
    try {
      GetParam().run(input);
    } catch (const std::exception& fault) {
      ADD_FAILURE() << name << ": " << fault.what();
    }
  }
};

TEST_P(Fuzz, NoSeedOrKeptFindingShowsAFault) {
  const std::vector<Bytes> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t at = 0; at < seeds.size(); ++at) {
    expect_no_fault(seeds[at], "seed " + std::to_string(at + 1));
  }
  for (const auto& file : files_in(test::source_path("tests/fuzz/findings") / GetParam().name)) {
    expect_no_fault(bytes_in(file), file);
  }
}

TEST_P(Fuzz, NoMutationOfASeedShowsAFault) {
  constexpr std::uint64_t kMutants = 300;
  const std::vector<Bytes> seeds = GetParam().seeds();
  std::set<Bytes> tried;
  for (std::uint64_t number = 0; number < kMutants; ++number) {
    Random random{number};
    Bytes input = seeds[number % seeds.size()];
    for (int left = random.between(1, 3); left > 0; --left) {
      mutate(input, GetParam().is_text, random);
    }
    expect_no_fault(input, "mutant " + std::to_string(number));
    tried.insert(input);
  }
  EXPECT_GT(tried.size(), kMutants / 2);
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz,
                         testing::Values(admin_target, client_target, datagram_target,
                                         invite_target, pack_target, replay_target, route_target,
                                         save_target, server_target, text_target, tiled_target,
                                         tune_target),
                         testing::PrintToStringParamName());

TEST(FuzzParts, JoinedPartsComeApartAgain) {
  const std::vector<Bytes> parts{{1, 2}, {}, {'\n'}, {}};
  EXPECT_EQ(parts_of(joined(parts)), parts);
  EXPECT_EQ(parts_of({}), std::vector<Bytes>(1));
}

}  // namespace
}  // namespace handfast::fuzz
