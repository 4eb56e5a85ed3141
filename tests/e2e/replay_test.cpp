#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "common/os/clock.hpp"
#include "common/os/files.hpp"
#include "tests/e2e/desk.hpp"
#include "tests/support/one_line.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string kept_replay() { return source_path("tests/fixtures/first-street.replay"); }

// With a screenshot to take, only the last frame is drawn.
Arguments briefly(Arguments arguments, int frames, const Scratch& scratch) {
  arguments.insert(arguments.end(), {"--print-state", "--size", "64x64", "--frames",
                                     std::to_string(frames), "--screenshot", scratch / "shot.png"});
  return arguments;
}

Json last_shown(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  std::istringstream lines{outcome.output};
  std::string last;
  for (std::string line; std::getline(lines, line);) last = line;
  return Json::parse(last);
}

TEST(Replay, ShowsTheGameThatWasRecorded) {
  const Scratch scratch;
  const std::string route = source_path("assets/worlds/yard/routes/first-street.route");
  const std::string file = scratch / "game.replay";
  const Json played =
      last_shown(run_offscreen(briefly({"--route", route, "--record", file}, 400, scratch)));
  const Json watched =
      last_shown(run_offscreen(briefly({"--replay", file, "--seek", "5"}, 100, scratch)));
  EXPECT_EQ(watched.at("tick"), 401);
  for (int seat = 0; seat < 2; ++seat) {
    for (const char* key : {"street", "x", "y"}) {
      EXPECT_EQ(watched.at("runners").at(seat).at(key), played.at("runners").at(seat).at(key));
    }
  }
}

TEST(Replay, TheLabRecordsItsRun) {
  const Scratch scratch;
  const Outcome lab =
      run(program_path("handfast-lab"), {"--world", source_path("assets/worlds/yard"), "--wander",
                                         "--seconds", "10", "--record", scratch / "lab"});
  ASSERT_EQ(lab.status, 0) << lab.errors;
  const Json watched =
      last_shown(run_offscreen(briefly({"--replay", scratch / "lab"}, 1, scratch)));
  EXPECT_GT(watched.at("replay").at("last"), 500);
}

TEST(Replay, KeysPauseStepAndSpeedIt) {
  Desk desk{{"--replay", kept_replay()}};
  const auto see = [&](const char* key, const Json& value) {
    return desk.see(key, [&](const Json& shown) { return shown.at("replay").at(key) == value; });
  };
  see("paused", false);
  desk.xdotool({"key", "Down"});
  see("speed", 50);
  desk.xdotool({"key", "space"});
  const int position = see("paused", true).at("replay").at("position");
  desk.xdotool({"key", "Right"});
  see("position", position + 1);
  desk.xdotool({"key", "1"});
  see("position", 0);
}

TEST(Replay, BadFilesGetOneLineAndAreLeftAlone) {
  Scratch scratch;
  const std::string notes = scratch.write("notes.txt", "precious");
  for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"--replay", notes}, "notes.txt: it is not a Handfast replay"},
           {{"--replay", scratch / "absent"}, "absent: No such file"},
           {{"--local", "--record", notes}, "notes.txt: it already exists"}}) {
    const Outcome outcome = run_offscreen(briefly(arguments, 1, scratch));
    EXPECT_EQ(outcome.status, 1);
    expect_one_line(outcome.errors, cause);
  }
  const Outcome server = run(program_path("handfast-server"),
                             {"--bind", "127.0.0.1", "--port", "0", "--record", notes});
  EXPECT_EQ(server.status, 1);
  expect_one_line(server.errors, "cannot write " + notes);
  EXPECT_EQ(os::read_text(notes, 100), "precious");
}

TEST(Replay, AFailedWriteIsToldOnceAndTheGameGoesOn) {
  const Scratch scratch;
  ASSERT_EQ(run_offscreen(briefly({"--local", "--record", scratch / "short"}, 60, scratch)).status,
            0);
  const std::string limit = std::to_string(fs::file_size(scratch / "short") + 20'000);
  Arguments arguments = briefly({"--local", "--record", scratch / "long"}, 3000, scratch);
  arguments.insert(arguments.begin(), {"--fsize=" + limit, program_path("handfast"), "--world",
                                       source_path("assets/worlds/yard")});
  const Outcome played = run(
      "prlimit", arguments, {{"SDL_VIDEODRIVER", "offscreen"}, {"MESA_SHADER_CACHE_DISABLE", "1"}});
  EXPECT_EQ(played.status, 0);
  expect_one_line(played.errors, "recording stopped: cannot write");

  const Json watched =
      last_shown(run_offscreen(briefly({"--replay", scratch / "long"}, 1, scratch)));
  EXPECT_GT(watched.at("replay").at("last"), 300);
  EXPECT_LT(watched.at("replay").at("last"), 3000);
}

TEST(Replay, WhatAKilledServerAndItsClientsRecordedStillPlays) {
  const Scratch scratch;
  Process server{program_path("handfast-server"),
                 {"--bind", "127.0.0.1", "--port", "0", "--record", scratch / "rooms"}};
  const std::string ready = server.wait_for_line("listening on ").value();
  const std::string address = ready.substr(ready.rfind(' ') + 1);
  Process bot{program_path("handfast-bot"),
              {"--join", address, "--seat", "2", "--room", "main", "--wander", "--record",
               scratch / "bot"}};
  Desk desk{{"--join", address, "--record", scratch / "player"}};

  const auto files = [&] {
    std::vector<fs::path> all{scratch / "bot", scratch / "player"};
    all.insert(all.end(), fs::directory_iterator{scratch / "rooms"}, {});
    return all;
  };
  const auto plays = [&](const fs::path& file) {
    return run_offscreen(briefly({"--replay", file}, 1, scratch)).status == 0;
  };
  desk.see_screen("playing");
  const Micros deadline = os::now() + kPatience;
  while (files().size() < 3 || !std::ranges::all_of(files(), plays)) {
    ASSERT_LT(os::now(), deadline) << bot.errors();
    os::sleep_for(kMicrosPerSecond / 2);
  }
  for (Process* process : {&server, &bot, &desk.game()}) {
    process->signal(SIGKILL);
    ASSERT_EQ(process->wait_for_exit(), 128 + SIGKILL);
  }
  for (const fs::path& file : files()) EXPECT_TRUE(plays(file)) << file;
}

}  // namespace
}  // namespace handfast::test
