// What a room costs as its world grows. An iteration is the ticks between two snapshots.

#include <benchmark/benchmark.h>

#include <cstddef>

#include "tests/kit/long_city.hpp"

namespace handfast {
namespace {

void run_room(benchmark::State& run, bool with_client) {
  LongCity city{static_cast<std::size_t>(run.range(0))};
  // The first snapshot is a whole state, which is sent once, on joining.
  const std::size_t joining = city.serve().delta.size();
  bool agrees = city.receive() == Ledger::Verdict::Agreed;
  std::size_t bytes = 0;
  for ([[maybe_unused]] const auto each : run) {
    bytes += city.serve().delta.size();
    if (with_client) agrees = city.receive() == Ledger::Verdict::Agreed && agrees;
  }
  if (!agrees) run.SkipWithError("the client disagreed with the server");
  run.counters["awake_streets"] = static_cast<double>(city.state().awake.size());
  run.counters["delta_bytes"] = {static_cast<double>(bytes), benchmark::Counter::kAvgIterations};
  run.counters["joining_bytes"] = static_cast<double>(joining);
}

void streets_on_the_server(benchmark::State& run) { run_room(run, false); }
void streets_on_server_and_client(benchmark::State& run) { run_room(run, true); }

BENCHMARK(streets_on_the_server)->Arg(10)->Arg(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK(streets_on_server_and_client)->Arg(10)->Arg(1000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace handfast
