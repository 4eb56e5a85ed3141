#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>

#include "common/cli/command_line.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "common/os/stop.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Files, WritingMakesFoldersReplacesTheFileAndLeavesNoDraft) {
  const test::Scratch scratch;
  const fs::path path = scratch / "a/b/key";
  ASSERT_TRUE(os::write_text(path, "the first, longer text"));
  ASSERT_TRUE(os::write_text(path, "second", os::Access::OwnerOnly));

  EXPECT_EQ(os::read_text(path, 6).value(), "second");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator{scratch / "a/b"}, {}), 1);
}

TEST(Files, AFileThatIsReplacedKeepsItsPermissions) {
  test::Scratch scratch;
  const fs::path path = scratch.write("settings.toml", "old");
  for (const auto mode : {fs::perms{0600}, fs::perms{0666}}) {
    fs::permissions(path, mode);
    ASSERT_TRUE(os::write_text(path, "new"));
    EXPECT_EQ(fs::status(path).permissions(), mode);
  }
}

TEST(Files, WritingGoesThroughALink) {
  test::Scratch scratch;
  fs::create_symlink(scratch.write("real", "old"), scratch / "link");
  ASSERT_TRUE(os::write_text(scratch / "link", "new"));
  EXPECT_EQ(os::read_text(scratch / "real", 9).value(), "new");
}

TEST(Files, RefusalsNameThePathAndTheCause) {
  test::Scratch scratch;
  ASSERT_EQ(::mkfifo((scratch / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(os::read_file(scratch / "gone", 9).error().message, HasSubstr("gone: No such file"));
  EXPECT_THAT(os::read_file(scratch / "pipe", 9).error().message, HasSubstr("not a file"));
  EXPECT_THAT(os::write_text(scratch / "pipe", "x").error().message, HasSubstr("not a file"));
  EXPECT_THAT(os::read_file(scratch.write("big", "1234"), 3).error().message,
              HasSubstr("big: it is larger than 3 bytes"));
}

TEST(Files, TextLosesItsByteOrderMark) {
  test::Scratch scratch;
  EXPECT_EQ(os::read_text(scratch.write("a", "\xEF\xBB\xBFhi"), 9).value(), "hi");
}

TEST(Folders, FollowTheXdgRules) {
  ::setenv("HOME", "/home/ada", 1);
  ::setenv("XDG_DATA_HOME", "/data", 1);
  ::setenv("XDG_CACHE_HOME", "relative", 1);
  EXPECT_EQ(os::data_folder().value(), "/data/handfast");
  EXPECT_EQ(os::cache_folder().value(), "/home/ada/.cache/handfast");
}

TEST(Stop, ASignalOnlyRaisesTheFlag) {
  os::catch_stop_signals();
  EXPECT_FALSE(os::stop_requested());
  ASSERT_EQ(std::raise(SIGTERM), 0);
  EXPECT_TRUE(os::stop_requested());
}

TEST(Process, GivesLinesErrorsAndStatus) {
  test::Process shell{
      "sh", {"-c", "echo one; echo two $WORD; echo oops >&2; exit 3"}, {{"WORD", "three"}}};
  EXPECT_EQ(shell.wait_for_line("two"), "two three");
  EXPECT_EQ(shell.wait_for_line("one"), std::nullopt);
  EXPECT_EQ(shell.wait_for_exit(), 3);
  EXPECT_EQ(shell.errors(), "oops\n");
}

struct Parsed {
  int port = 7;
  std::optional<double> loss;
  fs::path path;
  bool high = false;
  std::optional<int> status;
  std::string errors;
};

Parsed parse(std::vector<const char*> words) {
  Parsed parsed;
  cli::CommandLine line{"tool", "Tests the command line."};
  cli::Command check = line.subcommand("check", "Check");
  check.text("PATH", parsed.path, "A path").required();
  check.choice("--quality", parsed.high, {{"low", false}, {"high", true}}, "Quality");
  cli::Command::exclusive({check.integer("--port N", parsed.port, 0, 99, "Port"),
                           check.real("--loss PERCENT", parsed.loss, 0, 100, "Loss")});
  words.insert(words.begin(), "tool");
  testing::internal::CaptureStderr();
  parsed.status = line.parse(static_cast<int>(words.size()), words.data());
  parsed.errors = testing::internal::GetCapturedStderr();
  return parsed;
}

TEST(CommandLine, ReadsValuesAsPeopleTypeThem) {
  const Parsed parsed = parse({"check", "a b", "--port", " 010", "--quality=HIGH"});
  EXPECT_EQ(parsed.status, std::nullopt) << parsed.errors;
  EXPECT_EQ(parsed.port, 10);
  EXPECT_EQ(parsed.path, "a b");
  EXPECT_TRUE(parsed.high);
  EXPECT_EQ(parsed.loss, std::nullopt);
}

TEST(CommandLine, EachMistakeIsOneLineThatNamesIt) {
  const std::vector<std::pair<std::vector<const char*>, std::string>> mistakes{
      {{"chek", "a"}, "unknown argument 'chek'"},
      {{"check", "a", "--po\nrt"}, "unknown argument '--po rt'"},
      {{"check"}, "PATH is required"},
      {{"check", "a", "--port", "100"}, "--port: '100' is not a whole number from 0 to 99"},
      {{"check", "a", "--loss", "nan"}, "--loss: 'nan' is not a number from 0 to 100"},
      {{"check", "a", "--quality", "best"}, "--quality: 'best' is not one of low|high"},
      {{"check", "a", "--port", "1", "--loss", "1"}, "--port excludes --loss"}};
  for (const auto& [words, cause] : mistakes) {
    const Parsed parsed = parse(words);
    EXPECT_EQ(parsed.status, cli::kBadUsage);
    EXPECT_EQ(parsed.errors, "tool: " + cause + " (see --help)\n");
  }
}

}  // namespace
}  // namespace handfast
