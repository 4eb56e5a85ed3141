#include <iostream>

#include "common/cli/command_line.hpp"
#include "server/daemon/config/settings.hpp"
#include "server/daemon/daemon.hpp"
#include "server/daemon/programs.hpp"

namespace handfast {

int server_main(int argc, const char* const* argv) {
  constexpr const char* kProgram = "handfast-server";
  cli::CommandLine line{kProgram,
                        "Hosts rooms of two players each. See also 'handfast-server admin --help' "
                        "and 'handfast-server invite-from-allocation --help'."};
  ConfigSources sources{os::environment()};
  sources.offer_flags(line);
  bool prints = false;
  bool checks = false;
  cli::Command::exclusive(
      {line.flag("--print-config", prints, "Print the settings as a commented file, and exit"),
       line.flag("--check-config", checks, "Check the settings and the worlds, and exit")});
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto given = sources.load();
  if (!given) return cli::report(kProgram, given.error());
  if (prints) {
    if (std::cout << write_config(*given) << std::flush) return 0;
    return cli::report(kProgram, {"cannot write to stdout"});
  }
  const auto outcome = completed(*given).and_then([&](const Config& config) {
    Daemon daemon{sources, config};
    return checks ? daemon.check() : daemon.run();
  });
  if (outcome) {
    if (checks) std::cout << "the settings are sound\n";
    return 0;
  }
  if (checks || given->log_format != "json") return cli::report(kProgram, outcome.error());
  Log::to_stderr(Log::Format::Json).error(outcome.error().message);
  return cli::kFailure;
}

}  // namespace handfast
