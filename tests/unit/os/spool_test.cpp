#include "common/os/spool.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>

#include "common/os/files.hpp"

namespace handfast::os {
namespace {

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{1});
  return bytes;
}

TEST(Spool, OnlyLongBytesGoToAFileWhichEndsWithIt) {
  const Bytes longest = counting(Spool::kLongestInMemory);
  EXPECT_EQ(Spool{longest}.path(), "");
  EXPECT_TRUE(std::ranges::equal(Spool{longest}.view(), longest));

  const Bytes longer = counting(Spool::kLongestInMemory + 1);
  std::string path;
  {
    const Spool spool{longer};
    path = spool.path();
    EXPECT_TRUE(read_file(path, longer.size()) == longer);
    spool.rest();
    EXPECT_TRUE(std::ranges::equal(spool.view(), longer));
  }
  EXPECT_FALSE(read_file(path, longer.size()));
}

TEST(Spool, WhatNoDiskTakesStaysInMemory) {
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight{1000, usual.rlim_max};
  const Bytes bytes = counting(2 * Spool::kLongestInMemory);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  const Spool spool{bytes};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  spool.rest();
  EXPECT_EQ(spool.path(), "");
  EXPECT_TRUE(std::ranges::equal(spool.view(), bytes));
}

}  // namespace
}  // namespace handfast::os
