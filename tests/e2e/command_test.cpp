#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "tests/e2e/desk.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;
using Rgb = std::array<int, 3>;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgb> pixels;  // from the top left
};

Image read_png(const std::filesystem::path& path) {
  Image image;
  int channels = 0;
  stbi_uc* bytes = stbi_load(path.c_str(), &image.width, &image.height, &channels, 3);
  for (int at = 0; bytes != nullptr && at < 3 * image.width * image.height; at += 3) {
    image.pixels.push_back({bytes[at], bytes[at + 1], bytes[at + 2]});
  }
  stbi_image_free(bytes);
  return image;
}

bool is_amber(Rgb c) { return c[0] > 190 && c[1] > 100 && c[1] < 190 && c[2] < 70; }
bool is_teal(Rgb c) { return c[0] < 100 && c[1] > 170 && c[2] > 140 && c[1] > c[2]; }
bool is_night(Rgb c) { return c[0] < 70 && c[1] < 90 && c[2] > c[1] + 15; }

std::span<const Rgb> rows_of(const Image& image, int first, int count) {
  const auto width = static_cast<std::size_t>(image.width);
  return std::span{image.pixels}.subspan(first * width, count * width);
}

TEST(Screenshot, ShowsBothRunnersInTheCityUnderANightSky) {
  const Scratch scratch;
  const Outcome outcome = run_offscreen(
      {"--local", "--size", "642x360", "--frames", "10", "--screenshot", scratch / "shot.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.errors, "");

  const Image image = read_png(scratch / "shot.png");
  ASSERT_EQ(image.width, 642);
  ASSERT_EQ(image.height, 360);
  const auto clear_of_the_hud = rows_of(image, 40, 250);
  EXPECT_GT(std::ranges::count_if(clear_of_the_hud, is_amber), 40);
  EXPECT_GT(std::ranges::count_if(clear_of_the_hud, is_teal), 40);
  EXPECT_GT(std::ranges::count_if(rows_of(image, 0, 1), is_night), image.width / 3);
  EXPECT_GT(std::set(image.pixels.begin(), image.pixels.end()).size(), 1000U);
}

TEST(Screenshot, AStripFollowsARouteThroughItsThrowAndCatch) {
  const Scratch scratch;
  const Outcome outcome = run_offscreen(
      {"--local", "--route", source_path("assets/worlds/yard/routes/first-street.route"), "--size",
       "160x90", "--frames", "2400", "--screenshot", scratch / "shot.png", "--screenshot-every",
       "1200", "--print-state"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;

  const Json last = Json::parse(outcome.output.substr(outcome.output.rfind("{\"version\"")));
  EXPECT_GE(last.at("throws"), 1);
  EXPECT_GE(last.at("catches"), 1);
  EXPECT_EQ(last.at("runners").at(0).at("route"), "done");

  const Image final_frame = read_png(scratch / "shot.png");
  const Image middle_frame = read_png(scratch / "shot-001200.png");
  ASSERT_EQ(middle_frame.width, 160);
  EXPECT_EQ(read_png(scratch / "shot-002400.png").pixels, final_frame.pixels);
  EXPECT_NE(middle_frame.pixels, final_frame.pixels);
}

Image shot_of(Arguments arguments) {
  const Scratch scratch;
  arguments.insert(arguments.end(), {"--size", "640x360", "--screenshot", scratch / "shot.png"});
  const Outcome outcome = run_offscreen(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return read_png(scratch / "shot.png");
}

TEST(Screenshot, ThePiersOfAnotherStreetAreDarkInsideAHall) {
  const Image image = shot_of({"--local", "--world", source_path("assets/worlds/city"), "--start",
                               "well_start", "--frames", "40", "--quality", "low"});
  ASSERT_EQ(image.width, 640);
  const auto between_the_plates = rows_of(image, 4, 1).subspan(160, 320);
  EXPECT_EQ(std::ranges::count_if(between_the_plates, [](Rgb c) { return c[0] > 70; }), 0);
}

TEST(Screenshot, NeitherReadsNorWritesTheUsersFiles) {
  Scratch home;
  home.write("config/handfast/settings.toml", "[broken");
  const Outcome outcome = run_offscreen(
      {"--solo", "--size", "64x64", "--frames", "200", "--screenshot", home / "a.png"},
      user_in(home.path()));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "");
  EXPECT_FALSE(std::filesystem::exists(home / "data/handfast"));
}

void expect_refusal(const Arguments& arguments, const std::string& cause,
                    const Environment& environment = {}) {
  SCOPED_TRACE(testing::PrintToString(arguments));
  const Outcome outcome = run_offscreen(arguments, environment);
  EXPECT_THAT(outcome.status, testing::AnyOf(1, 2));
  EXPECT_THAT(outcome.errors, testing::MatchesRegex("handfast: [^\n]*\n"));
  EXPECT_THAT(outcome.errors, HasSubstr(cause));
}

TEST(BadInput, AWrongCommandLine) {
  expect_refusal({"--sollo"}, "--sollo");
  expect_refusal({"--host", "--solo"}, "--host excludes --solo");
  expect_refusal({"--size", "1280"}, "'1280' is not WIDTHxHEIGHT");
  expect_refusal({"--size", "99999x10"}, "from 64 to 8192");
  expect_refusal({"--quality", "best"}, "low|high");
  expect_refusal({"--frames", "0"}, "--frames");
  expect_refusal({"--screenshot", "shot.png"}, "requires --frames");
  expect_refusal({"--host", "--frames", "1"}, "offline");
  expect_refusal({"--solo", "--rtt", "150"}, "--rtt is for online games");
  expect_refusal({"--room", " "}, "name is empty");
  expect_refusal({"--join", "127.0.0.1:port"}, "is not HOST:PORT");
}

TEST(BadInput, AMissingOrBrokenFile) {
  Scratch scratch;
  expect_refusal({"--solo", "--world", scratch / "nowhere"}, "nowhere");
  expect_refusal({"--solo", "--world", scratch.write("broken.tmx", "<map><layer")}, "broken.tmx");
  expect_refusal({"--route", scratch / "gone.route"}, "gone.route");
  expect_refusal({"--route", scratch.write("odd.route", "dance\n")}, "odd.route");
  expect_refusal({"--solo", "--start", "moon"}, "no checkpoint named 'moon'");
  expect_refusal({"--solo"}, "assets", {{"HANDFAST_ASSETS", scratch / "nowhere"}});
  expect_refusal({"--solo"}, "font", {{"HANDFAST_FONT", scratch.write("a.ttf", "not a font")}});
  expect_refusal({"--frames", "1", "--size", "64x64", "--screenshot", scratch.path()},
                 "cannot write");
}

TEST(BadInput, NoDisplay) { expect_refusal({"--solo"}, "no display", {{"SDL_VIDEODRIVER", ""}}); }

TEST(BadInput, APortInUse) {
  const RealServer server;
  expect_refusal({"--host", "--bind", "127.0.0.1", "--port", server.port()}, "in use");
}

TEST(BadInput, AnUnreachableServer) {
  RealServer server;
  server.freeze();  // it keeps its port, so no other test's server can answer there
  expect_refusal({"--join", server.address(), "--size", "64x64"},
                 "cannot reach " + server.address());
}

TEST(BadInput, AFullRoom) {
  const RealServer server;
  const Arguments join{"--join", server.address(), "--room", "ours"};
  Desk first{join};
  Desk second{join};
  first.see_screen("playing");
  second.see_screen("playing");
  expect_refusal({"--join", server.address(), "--room", "Ours", "--size", "64x64"}, "full");
}

}  // namespace
}  // namespace handfast::test
