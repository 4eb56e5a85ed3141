// One target as a libFuzzer program. It also takes --seeds=FOLDER, and writes its seeds there
// first.

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <span>
#include <string>

#include "tests/fuzz/files.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/fuzz/target.hpp"

namespace {

using handfast::Bytes;

const handfast::fuzz::Target& target = handfast::fuzz::HANDFAST_FUZZ_TARGET;

// libFuzzer's own limit is on the wall clock, which a busy machine would trip.
constexpr int kCpuSecondsToHang = 20;

void limit_cpu_time(int seconds) {
  const itimerval timer{.it_value = {.tv_sec = seconds}};
  ::setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, cert-*)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  constexpr std::string_view kFlag = "--seeds=";
  for (const std::string_view argument : std::span{*arguments, static_cast<std::size_t>(*count)}) {
    if (!argument.starts_with(kFlag)) continue;
    const std::filesystem::path folder = argument.substr(kFlag.size());
    int number = 0;
    for (const Bytes& seed : target.seeds()) {
      handfast::fuzz::put_file(folder / ("seed-" + std::to_string(++number)), seed);
    }
  }
  // libFuzzer keeps the input, and shows where it was.
  static_cast<void>(std::signal(SIGPROF, [](int /*signal*/) { std::abort(); }));
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  limit_cpu_time(kCpuSecondsToHang);
  target.run({data, size});
  limit_cpu_time(0);
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
  handfast::Random random{seed};
  if (size == 0 || random.percent(35)) return LLVMFuzzerMutate(data, size, most);
  Bytes input{data, data + size};
  handfast::fuzz::mutate(input, target.is_text, random);
  input.resize(std::clamp<std::size_t>(input.size(), 1, most));
  std::ranges::copy(input, data);
  return input.size();
}

// The linker sends libFuzzer's notes of 64-bit comparisons here. Nearly all are UBSan's own, of
// pointers, and they would take a third of the time.
void __wrap___sanitizer_cov_trace_cmp8(std::uint64_t /*one*/, std::uint64_t /*other*/) {}
void __wrap___sanitizer_cov_trace_const_cmp8(std::uint64_t /*one*/, std::uint64_t /*other*/) {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, cert-*)
