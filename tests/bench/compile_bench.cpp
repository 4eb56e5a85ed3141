// What editing a world of 1,000 streets costs a running server.

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <vector>

#include "common/authoring/compiler.hpp"
#include "common/level/pack.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

constexpr int kStreets = 1'000;
constexpr int kLength = 64;  // tiles

std::string name_of(int street) { return "s" + std::to_string(street); }

// A floor, a row of ledges and slopes, and a dozen objects.
std::string street_map(int street, int variant) {
  std::vector<std::uint32_t> ledges(kLength);
  for (int x = 0; x < kLength; ++x) ledges[x] = (x + variant) % 5;
  const std::string lever = name_of(street) + "_lever";
  const std::string objects =
      "<object type='checkpoint' x='64' y='608'/><object type='lever' name='" + lever +
      "'/><object type='door' width='32' height='96'>" + property("wired_to", lever) + "</object>" +
      repeated("<object type='lamp' x='200' y='608'/>", 9);
  return map_of(shipped_tileset() + row_of(std::vector<std::uint32_t>(kLength, 1), 19) +
                    row_of(ledges, 12) + layer_of(objects),
                kLength, 20);
}

void write_world(Scratch& folder) {
  const auto x_of = [](int street) { return std::to_string(street * kLength * 32); };
  std::string roads;
  for (int street = 0; street < kStreets; ++street) {
    folder.write(name_of(street) + ".tmx", street_map(street, 0));
    roads += road(name_of(street), x_of(street) + ",0 " + x_of(street + 1) + ",0",
                  street + 1 < kStreets ? name_of(street + 1) : "");
  }
  folder.write("plan.tmx", map_of(layer_of(roads)));
}

void compile_and_pack(benchmark::State& run, authoring::Compiler& compiler) {
  const auto world = compiler.compile();
  if (!world) {
    run.SkipWithError(world.error().message.c_str());
    return;
  }
  benchmark::DoNotOptimize(write_pack(*world));
  run.counters["maps_read"] = static_cast<double>(compiler.maps_read());
}

void compile_from_nothing(benchmark::State& run) {
  Scratch folder;
  write_world(folder);
  for ([[maybe_unused]] const auto each : run) {
    authoring::Compiler compiler{folder.path()};
    compile_and_pack(run, compiler);
  }
}

// With the look that notices the edit.
void compile_after_one_edit(benchmark::State& run) {
  Scratch folder;
  write_world(folder);
  authoring::Compiler compiler{folder.path()};
  compile_and_pack(run, compiler);
  int variant = 0;
  for ([[maybe_unused]] const auto each : run) {
    folder.write("s500.tmx", street_map(500, ++variant));
    if (!compiler.stale()) run.SkipWithError("the edit went unnoticed");
    compile_and_pack(run, compiler);
  }
}

void look_for_edits(benchmark::State& run) {
  Scratch folder;
  write_world(folder);
  authoring::Compiler compiler{folder.path()};
  compile_and_pack(run, compiler);
  for ([[maybe_unused]] const auto each : run) {
    if (compiler.stale()) run.SkipWithError("it saw an edit where there was none");
  }
}

BENCHMARK(compile_from_nothing)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(compile_after_one_edit)->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK(look_for_edits)->Iterations(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace handfast::test
