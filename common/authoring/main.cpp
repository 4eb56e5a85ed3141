#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include "common/authoring/audit.hpp"
#include "common/authoring/class_reference.hpp"
#include "common/authoring/compile_world.hpp"
#include "common/authoring/load_world.hpp"
#include "common/authoring/pack_folder.hpp"
#include "common/authoring/reports.hpp"
#include "common/cli/command_line.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProgram = "handfast-world";

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

int print(const std::string& text) {
  if (std::cout << text << std::flush) return 0;
  return cli::report(kProgram, {"cannot write to standard output"});
}

int check(const fs::path& path) {
  Findings findings;
  const auto compiled = compile_world(path, findings);
  if (compiled) audit(*compiled, findings);
  for (const std::string& warning : findings.warnings())
    std::cerr << "warning: " << warning << '\n';
  for (const std::string& fault : findings.faults()) std::cerr << "fault: " << fault << '\n';
  if (!compiled || !findings.faults().empty()) return cli::kFailure;
  return print(compiled->world.name() + ": " + counted(compiled->world.streets().size(), "street") +
               ", " + counted(compiled->object_sources.size(), "object") + ", no faults\n");
}

int inspect(const fs::path& path) {
  const auto map = tiled::read_map(path);
  return map ? print(map_summary(*map)) : cli::report(kProgram, map.error());
}

int pack(const fs::path& path, const std::optional<fs::path>& out) {
  std::vector<std::string> warnings;
  const auto world = load_world(path, &warnings);
  if (!world) return cli::report(kProgram, world.error());
  for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
  const Pack packed = write_pack(*world);
  if (auto fits = list_blobs(packed.manifest); !fits) return cli::report(kProgram, fits.error());
  const fs::path folder = out.value_or(world->name() + ".pack");
  const auto changes = save_pack(packed, folder);
  if (!changes) return cli::report(kProgram, changes.error());
  return print(folder.string() + ": " + counted(packed.blobs.size(), "blob") + ", " +
               std::to_string(changes->written) + " written, " + std::to_string(changes->removed) +
               " removed\n");
}

int run(int argc, const char* const* argv) {
  constexpr const char* kWorldHelp = "A world's folder, or a lone map.";
  fs::path path;
  std::optional<fs::path> out;
  cli::CommandLine line{kProgram, "Checks and compiles Handfast worlds made in Tiled."};
  auto checking = line.subcommand("check", "List every fault in a world.");
  checking.text("PATH", path, kWorldHelp).required();
  auto inspecting = line.subcommand("inspect", "Print what a Tiled map holds, as JSON.");
  inspecting.text("MAP", path, "A map in any form that Tiled saves.").required();
  auto packing = line.subcommand("pack", "Compile a world to the form that a server sends.");
  packing.text("PATH", path, kWorldHelp).required();
  packing.text("--out DIR", out, "Where to put it. The default is NAME.pack in this folder.");
  line.subcommand("classes", "Print every class and property that a map may use.");
  auto project =
      line.subcommand("project", "Print a Tiled project file that has the game's classes.");
  if (const auto status = line.parse(argc, argv)) return *status;

  if (checking.given()) return check(path);
  if (inspecting.given()) return inspect(path);
  if (packing.given()) return pack(path, out);
  return print(project.given() ? tiled_project() : class_reference());
}

}  // namespace
}  // namespace handfast::authoring

int main(int argc, char** argv) { return handfast::authoring::run(argc, argv); }
