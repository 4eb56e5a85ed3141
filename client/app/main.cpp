#include "client/app/options.hpp"
#include "client/app/run.hpp"
#include "common/cli/command_line.hpp"

int main(int argc, char** argv) {
  using namespace handfast;
  app::Options options;
  if (const auto status = app::parse_options(argc, argv, options)) return *status;
  const Result<> outcome = app::run(options);
  return outcome ? 0 : cli::report(app::kProgram, outcome.error());
}
