#include <algorithm>
#include <iostream>
#include <utility>

#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "common/net/text.hpp"
#include "tests/lab/verify/verify.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-verify";

std::vector<std::string> routes_beside(const std::filesystem::path& world) {
  std::error_code error;
  const auto folder = std::filesystem::is_directory(world, error) ? world : world.parent_path();
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator{folder / "routes", error}) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() == ".route" && !file.filename().string().starts_with('.')) {
      files.push_back(file.string());
    }
  }
  std::ranges::sort(files);
  return files;
}

Result<> run(const std::filesystem::path& path, const std::vector<std::string>& routes,
             Verification verification) {
  auto world = load_world(path);
  if (!world) return fail(world.error());
  verification.world = std::make_shared<const World>(std::move(*world));
  const Object* only = verification.world->find_object(verification.only);
  const bool can_be_checked = only != nullptr && (only->kind == ObjectClass::Section ||
                                                  only->kind == ObjectClass::Checkpoint);
  if (!verification.only.empty() && !can_be_checked) {
    return fail("the world has no section or checkpoint named '" + verification.only + "'");
  }

  int passed = 0;
  int failed = 0;
  const auto tell = [&](const Verdict& verdict) {
    ++(verdict.passed ? passed : failed);
    std::cout << (verdict.passed ? "ok    " : "FAIL  ")
              << printable(verdict.subject + ": " + verdict.detail) << std::endl;
  };
  for (const std::string& file : routes.empty() ? routes_beside(path) : routes) {
    auto route = load_route(file);
    if (route) verification.routes.push_back(std::move(*route));
    if (!route) tell({"route", false, route.error().message});
  }
  verify(verification, tell);
  if (passed + failed == 0) return fail("there is nothing to verify: no routes, and no sections");
  std::cout << passed << " passed, " << failed << " failed\n";
  if (failed > 0) return fail("the world did not pass");
  return {};
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  std::filesystem::path path;
  std::vector<std::string> routes;
  Verification wanted;

  cli::CommandLine line{kProgram,
                        "Plays a world's routes on a bad link, looks for dead ends, and searches "
                        "for ways past its sections that one runner could take alone."};
  line.text("PATH", path, "The world").required();
  line.texts("ROUTE", routes, "Routes to play (default: all in the world's routes folder)");
  line.text("--only NAME", wanted.only, "Just this section, or the legs from this checkpoint");
  line.real("--rtt MS", wanted.link.round_trip_ms, 0, 1000, "Round trip to the server");
  line.real("--jitter MS", wanted.link.jitter_ms, 0, 1000, "Either way, in each direction");
  line.real("--loss PERCENT", wanted.link.loss_percent, 0, 100, "In each direction");
  line.integer("--seed N", wanted.seed, 0, INT32_MAX, "The first seed");
  line.integer("--seeds N", wanted.link_seeds, 0, 1000, "Runs of each route on the link");
  line.integer("--mischief N", wanted.mischief_seeds, 0, 1000, "Runs of random play in each leg");
  line.integer("--search S", wanted.search_seconds, 0, 1'000'000,
               "Seconds of play that each role may try in each section");
  line.text("--keep DIR", wanted.keep, "Write each way that a search finds there, as a route");
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto outcome = run(path, routes, std::move(wanted));
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
