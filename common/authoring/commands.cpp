#include "common/authoring/commands.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iostream>
#include <span>
#include <string_view>
#include <system_error>

#include "common/authoring/audit.hpp"
#include "common/authoring/compile_world.hpp"
#include "common/authoring/compiler.hpp"
#include "common/authoring/edit/preview.hpp"
#include "common/authoring/edit/script.hpp"
#include "common/authoring/edit/streets.hpp"
#include "common/authoring/pack_folder.hpp"
#include "common/authoring/pack_size.hpp"
#include "common/authoring/reports.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled_kit.hpp"
#include "common/authoring/world_file.hpp"
#include "common/base/counted.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"

namespace handfast::authoring::commands {
namespace {

namespace fs = std::filesystem;

void tell(std::string_view kind, std::span<const std::string> lines) {
  for (const std::string& line : lines) std::cerr << kind << ": " << line << '\n';
}

int refuse(const Error& error) { return cli::report(kProgram, error); }

Result<std::string> read_standard_input() {
  std::string text;
  for (std::array<char, 4096> block{}; std::cin && text.size() <= edit::kMaxScriptBytes;) {
    text.append(block.data(), std::cin.read(block.data(), block.size()).gcount());
  }
  if (text.size() <= edit::kMaxScriptBytes) return text;
  return fail("a script may have at most " + std::to_string(edit::kMaxScriptBytes >> 20U) + " MiB");
}

// Tells all that is wrong with a world, and gives it only if it has no fault.
std::optional<CompiledWorld> checked(const fs::path& world) {
  Findings findings;
  auto compiled = compile_world(world, findings);
  if (compiled) {
    audit(*compiled, findings);
    const auto fits = check_pack_size(write_pack(compiled->world));
    if (!fits) findings.fault({world.string()}, fits.error().message);
  }
  tell("warning", findings.warnings());
  tell("fault", findings.faults());
  if (!findings.faults().empty()) compiled.reset();
  return compiled;
}

// Null stands for the plan.
Result<const Street*> street_to_draw(const World& world, const RenderOptions& options) {
  const auto [scale, from, to] = options.framing;
  const Street* street = world.streets().size() == 1 ? &world.street(0) : nullptr;
  if (options.street) {
    std::vector<std::string_view> names;
    for (const Street& each : world.streets()) names.emplace_back(each.name);
    const auto id = world.find_street(*options.street);
    if (!id) {
      return fail("there is no street " + quote(*options.street) +
                  nearest_hint(*options.street, names));
    }
    street = &world.street(*id);
  }
  if (!from && !to) return street;
  if (street == nullptr) return fail("--from and --to need --street");
  const double length = street->size.x.to_double();
  if (from.value_or(0) + 1 > std::min(to.value_or(length), length)) {
    return fail("--from must be a tile or more before --to, and before the street's end at " +
                number_text(length));
  }
  return street;
}

}  // namespace

int print(const std::string& text) {
  if (std::cout << text << std::flush) return 0;
  return refuse({"cannot write to standard output"});
}

int check(const fs::path& world) {
  const auto compiled = checked(world);
  if (!compiled) return cli::kFailure;
  return print(compiled->world.name() + ": " + counted(compiled->world.streets().size(), "street") +
               ", " + counted(compiled->object_sources.size(), "object") + ", no faults\n");
}

int inspect(const fs::path& map) {
  const auto read = tiled::read_map(map);
  return read ? print(map_summary(*read)) : refuse(read.error());
}

int format(const std::vector<std::string>& paths, FormatMode mode) {
  const bool only_checks = mode == FormatMode::OnlyCheck;
  std::string listing;
  std::size_t files = 0;
  std::size_t changed = 0;
  int status = 0;
  for (const std::string& path : paths) {
    const Formatted result = format_files(path, mode);
    for (const Error& fault : result.faults) status = refuse(fault);
    for (const fs::path& file : result.changed) listing += file.string() + '\n';
    files += result.files - std::min(result.files, result.faults.size());
    changed += result.changed.size();
  }
  if (files == 0) return status != 0 ? status : refuse({"there is no Tiled file to format"});
  listing += counted(files, "file") + ", " + std::to_string(changed) +
             (only_checks ? " out of order\n" : " rewritten\n");
  return std::max({print(listing), status, only_checks && changed > 0 ? cli::kFailure : 0});
}

int pack(const fs::path& world, const std::optional<fs::path>& out, bool afresh) {
  const auto cache = os::cache_folder().map([](const fs::path& all) { return all / "drafts"; });
  Compiler compiler{world};
  if (cache && !afresh) compiler.recall(*cache);
  std::vector<std::string> warnings;
  const auto compiled = compiler.compile(&warnings);
  if (!compiled) return refuse(compiled.error());
  const Pack packed = write_pack(*compiled);
  if (auto fits = check_pack_size(packed); !fits) return refuse(fits.error());
  if (cache && compiler.maps_read() > 0) {
    if (auto kept = compiler.remember(*cache); !kept) warnings.push_back(kept.error().message);
  }
  tell("warning", warnings);
  const fs::path folder = out.value_or(compiled->name() + ".pack");
  const auto changes = save_pack(packed, folder);
  if (!changes) return refuse(changes.error());
  return print(folder.string() + ": " + counted(compiler.maps_read(), "street") + " compiled, " +
               counted(packed.blobs.size(), "blob") + ", " + std::to_string(changes->written) +
               " written, " + std::to_string(changes->removed) + " removed\n");
}

// A world with faults is drawn without its faulty parts, since a picture helps to mend them.
int render(const fs::path& world, const RenderOptions& options) {
  Findings findings;
  const auto compiled = compile_world(world, findings);
  tell("fault", findings.faults());
  if (!compiled) return cli::kFailure;
  const World& whole = compiled->world;
  const auto street = street_to_draw(whole, options);
  if (!street) return refuse(street.error());
  const sketch::Sheet sheet = *street == nullptr
                                  ? sketch::draw_plan(whole, options.framing.scale)
                                  : sketch::draw_street(whole, **street, options.framing);
  // A plain NAME.png might be the map's own art.
  std::string name = (*street == nullptr ? whole.name() : (*street)->name) + ".sketch.png";
  std::ranges::replace(name, '/', '_');
  const fs::path file = options.out.value_or(name);
  if (auto saved = os::write_file(file, sheet.png()); !saved) return refuse(saved.error());
  const int status = print(file.string() + ": " + number_text(sheet.size().x) + " by " +
                           number_text(sheet.size().y) + " pixels\n");
  return findings.faults().empty() ? status : cli::kFailure;
}

int edit(const fs::path& world, const std::optional<fs::path>& script) {
  const auto text = script ? os::read_text(*script, edit::kMaxScriptBytes) : read_standard_input();
  if (!text) return refuse(text.error());
  auto project = edit::open_for_script(world, *text);
  if (!project) return refuse(project.error());
  const auto written =
      edit::run_script(*project, *text, script.value_or("stdin").string()).and_then([&] {
        return project->save();
      });
  if (!written) return refuse(written.error());
  return print(world.string() + ": " + counted(*written, "file") + " changed\n");
}

int create(const fs::path& folder) {
  const auto project = edit::new_world(folder);
  return project ? print(folder.string() + ": a new world\n") : refuse(project.error());
}

int export_world(const fs::path& world, const std::optional<fs::path>& out) {
  const auto compiled = checked(world);
  if (!compiled) return cli::kFailure;
  const World& whole = compiled->world;
  const auto file = out ? Result<fs::path>{*out} : edit::export_path(whole.name());
  if (!file) return refuse(file.error());
  if (auto saved = save_world_file(whole, *file); !saved) return refuse(saved.error());
  return print(file->string() + ": " + counted(whole.streets().size(), "street") + "\n");
}

int generate(const fs::path& source_tree) {
  std::error_code error;
  if (!fs::exists(source_tree / "assets/tiles/terrain.tsx", error)) {
    return refuse({source_tree.string() + " is not Handfast's source tree"});
  }
  const auto files = generated_files();
  for (const auto& [file, text] : files) {
    if (auto done = os::write_text(source_tree / file, text); !done) return refuse(done.error());
  }
  for (fs::directory_iterator entry{source_tree / kTemplateFolder, error}, end; entry != end;
       entry.increment(error)) {
    const fs::path file = kTemplateFolder / entry->path().filename();
    if (file.extension() == ".tx" && !files.contains(file)) fs::remove(entry->path(), error);
    if (error) break;
  }
  if (error) return refuse({std::string{kTemplateFolder} + ": " + error.message()});
  return print(counted(files.size(), "file") + " written\n");
}

}  // namespace handfast::authoring::commands
