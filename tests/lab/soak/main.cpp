#include <iostream>
#include <utility>

#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "tests/lab/soak/soak.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-soak";

Result<> run(const std::filesystem::path& path, Soak soak) {
  auto world = load_world(path);
  if (!world) return fail(world.error());
  soak.world = std::make_shared<const World>(std::move(*world));
  std::size_t told = 0;
  const auto tell_faults = [&](const Tally& tally) {
    while (told < tally.faults.size()) std::cout << "FAIL " << tally.faults[told++] << std::endl;
  };
  soak.each_minute = [&](int minute, const Tally& so_far) {
    tell_faults(so_far);
    if (minute % 60 != 0) return;
    std::cout << "hour " << minute / 60 << ": " << live_heap() << " bytes of heap, "
              << so_far.counts.at("faults") << " faults" << std::endl;
  };
  const auto result = run_soak(soak);
  if (!result) return fail(result.error());

  const auto& [tally, heap] = *result;
  tell_faults(tally);
  for (const auto& [name, count] : tally.counts) std::cout << name << ": " << count << "\n";
  std::cout << "streets_in_the_world: " << soak.world->streets().size() << "\n"
            << "heap_early: " << heap.early << "\nheap_late: " << heap.late << "\n";
  const std::string seed = " (seed " + std::to_string(soak.seed) + ")";
  if (!tally.faults.empty()) return fail("there were faults" + seed);
  if (!heap.is_flat()) return fail("the heap has grown" + seed);
  return {};
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  std::filesystem::path path;
  Soak soak;

  cli::CommandLine line{kProgram,
                        "Lets two bots wander through loss, outages, rejoins and reloads on a fake "
                        "clock, and checks every tick."};
  line.text("PATH", path, "The world").required();
  line.integer("--minutes N", soak.minutes, 1, 100'000, "Simulated time");
  line.integer("--seed N", soak.seed, 0, INT64_MAX, "Seeds the bots, the links and the mishaps");
  line.real("--haste N", soak.haste, 1, 30, "Mishaps, moves and reloads come this much more often");
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto outcome = run(path, std::move(soak));
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}
