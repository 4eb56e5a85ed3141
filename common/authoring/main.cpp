#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/class_reference.hpp"
#include "common/authoring/commands.hpp"
#include "common/authoring/tiled_kit.hpp"
#include "common/cli/command_line.hpp"
#include "common/level/limits.hpp"
#include "common/os/sibling.hpp"

namespace handfast::authoring {
namespace {

int run(int argc, const char* const* argv) {
  // That needs the server and the bots, so it is a program of its own, with its own options.
  if (argc > 1 && std::string_view{argv[1]} == "verify") {
    return cli::report(commands::kProgram,
                       os::become_sibling("handfast-verify", {argv + 2, argv + argc}));
  }
  constexpr const char* kWorldHelp = "A world's folder, or a lone map.";
  std::filesystem::path path;
  std::optional<std::filesystem::path> out;
  cli::CommandLine line{commands::kProgram, "Checks and compiles Handfast worlds made in Tiled."};

  auto check = line.subcommand("check", "List every fault in a world.");
  check.text("PATH", path, kWorldHelp).required();

  auto inspect = line.subcommand("inspect", "Print what a Tiled map holds, as JSON.");
  inspect.text("MAP", path, "A map in any form that Tiled saves.").required();

  std::vector<std::string> paths;
  bool only_checks = false;
  auto format = line.subcommand("format", "Rewrite Tiled files in a stable order.");
  format.texts("PATH", paths, "A map, a tileset, a template, or a folder of them.").required();
  format.flag("--check", only_checks, "Write nothing, and fail if a file would change.");

  bool afresh = false;
  auto pack = line.subcommand("pack", "Compile a world to the form that a server sends.");
  pack.text("PATH", path, kWorldHelp).required();
  pack.text("--out DIR", out, "Where to put it. The default is NAME.pack in this folder.");
  pack.flag("--afresh", afresh, "Compile every street, changed or not.");

  commands::RenderOptions picture;
  auto render = line.subcommand("render", "Draw the plan, or a street, as a PNG.");
  render.text("PATH", path, kWorldHelp).required();
  render.text("--street NAME", picture.street, "Draw this street and not the plan.");
  render.text("--out FILE", picture.out, "The default is NAME.sketch.png in this folder.");
  render.real("--scale PIXELS", picture.framing.scale, 0.1, 128, "The size of a tile.");
  render.real("--from X", picture.framing.from, 0, kMaxStreetLength, "Where to begin, in tiles.");
  render.real("--to X", picture.framing.to, 0, kMaxStreetLength, "Where to end, in tiles.");

  auto create = line.subcommand("new", "Make a world of one street, ready to play.");
  create.text("DIR", path, "Its folder, which must not have a plan.").required();

  std::optional<std::filesystem::path> script;
  auto edit = line.subcommand("edit", "Change a world with a script of the editor's commands.");
  edit.text("PATH", path, kWorldHelp).required();
  edit.text("SCRIPT", script, "The default is standard input.");

  auto whole = line.subcommand("export", "Write a world as one file to play and to share.");
  whole.text("PATH", path, kWorldHelp).required();
  whole.text("--out FILE", out,
             "NAME.world. By default it goes among the game's choice of worlds.");

  line.subcommand("verify", "Play a world's routes and sections. It runs handfast-verify.");
  line.subcommand("classes", "Print every class and property that a map may use.");
  auto project = line.subcommand("project", "Print a Tiled project that has the game's classes.");
  auto generate = line.subcommand(
      "generate", "Rewrite the Tiled project, the templates and the class reference.");
  generate.text("DIR", path, "The root of Handfast's source tree.").required();
  if (const auto status = line.parse(argc, argv)) return *status;

  if (check.given()) return commands::check(path);
  if (inspect.given()) return commands::inspect(path);
  if (format.given()) {
    return commands::format(paths, only_checks ? FormatMode::OnlyCheck : FormatMode::Rewrite);
  }
  if (pack.given()) return commands::pack(path, out, afresh);
  if (render.given()) return commands::render(path, picture);
  if (create.given()) return commands::create(path);
  if (edit.given()) return commands::edit(path, script);
  if (whole.given()) return commands::export_world(path, out);
  if (generate.given()) return commands::generate(path);
  return commands::print(project.given() ? tiled_project() : class_reference());
}

}  // namespace
}  // namespace handfast::authoring

int main(int argc, char** argv) { return handfast::authoring::run(argc, argv); }
