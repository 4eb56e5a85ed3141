// The part of Project that deals with the disk.

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/authoring/compile_world.hpp"
#include "common/authoring/edit/project.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/disk.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/authoring/world_file.hpp"
#include "common/os/files.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using tiled::read_exactly;

constexpr std::string_view kBlankPlan =
    R"(<map version="1.10" orientation="orthogonal" renderorder="right-down" width="400" )"
    R"(height="400" tilewidth="8" tileheight="8" infinite="0" backgroundcolor="#0b1238" )"
    R"(nextlayerid="2" nextobjectid="1"><objectgroup id="1" name="streets"/></map>)";

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// As tiled::Watch has it.
BlobHash hash_of(std::string_view text) {
  return hash_blob(authoring::bytes_of(tiled::without_byte_order_mark(text)));
}

BlobHash hash_on_disk(const fs::path& file) {
  return read_exactly(file).map(hash_of).value_or(BlobHash{});
}

Result<MapPtr> parsed(std::string text, const fs::path& file) {
  return MapFile::parse(std::move(text), file).map([](MapFile&& map) -> MapPtr {
    return std::make_shared<MapFile>(std::move(map));
  });
}

Result<> check_may_save(const fs::path& file, const BlobHash& expected, const std::string& text) {
  const BlobHash found = hash_on_disk(file);
  if (found == hash_of(text)) return {};
  const bool has_changed = is_there(file) && (found != expected || found == BlobHash{});
  return tiled::check_writable(file, text, has_changed);
}

Result<> remove_file(const fs::path& file) {
  std::error_code error;
  fs::remove(file, error);
  if (error) return fail("cannot remove " + file.string() + ": " + error.message());
  return {};
}

}  // namespace

Result<Project> Project::open(const fs::path& dir_or_map) {
  if (authoring::is_world_file(dir_or_map)) {
    return fail(dir_or_map.string() + " is an exported world, which has no maps to edit");
  }
  tiled::Inputs ignored;
  const auto main = authoring::main_file(dir_or_map, ignored);
  if (!main) return fail(main.error());
  Project project;
  project.main_file_ = in_full(*main);
  const auto map = project.load(project.main_file_);
  if (!map) return fail(map.error());
  if (!*map) return fail("cannot read " + main->string() + ": there is no such file or folder");
  project.has_plan_ = authoring::is_plan(*(*map)->reading().map);
  if (!project.has_plan_) {
    const std::string name = authoring::world_name(project.main_file_, false);
    project.streets_ = {
        {.name = name, .path = std::make_shared<Path>(), .file = project.main_file_}};
    project.street_indices_ = {{name, 0}};
  }
  project.list_streets();
  return project;
}

Result<Project> Project::blank(const fs::path& folder) {
  tiled::Inputs ignored;
  if (is_there(folder)) {
    const auto maps = tiled::list_maps(folder, ignored);
    if (!maps) return fail(maps.error());
    for (const fs::path& file : *maps) {
      if (authoring::name_key(file.stem().string()) != "plan") continue;
      return fail(folder.string() + " already has a plan");
    }
  }
  Project project;
  project.main_file_ = in_full(folder / "plan.tmx");
  const auto plan = parsed(tiled::Document::parse(kBlankPlan, {})->text(), project.main_file_);
  project.read(project.main_file_).now = plan.value();
  return project;
}

Project::File& Project::read(const fs::path& file) {
  const auto [found, is_new] = files_.try_emplace(file.native());
  File& entry = found->second;
  if (!is_new || !is_there(file)) return entry;
  const auto map = read_exactly(file).and_then([&](std::string&& text) {
    entry.on_disk = hash_of(text);
    return parsed(std::move(text), file);
  });
  if (!map) entry.problem = map.error().message;
  entry.now = entry.saved = map.value_or(nullptr);
  return entry;
}

Result<MapPtr> Project::load(const fs::path& file) {
  const File& entry = read(file);
  if (!entry.now && !entry.problem.empty()) return fail(entry.problem);
  return entry.now;
}

std::vector<fs::path> Project::unsaved() const {
  std::vector<fs::path> paths;
  for (const auto& [path, file] : files_) {
    if (!file.is_saved()) paths.emplace_back(path);
  }
  return paths;
}

Result<std::size_t> Project::save() {
  end_gesture();
  std::vector<fs::path> paths = unsaved();
  // In this order, the plan on disk never names a map that is not there.
  std::ranges::stable_sort(paths, {}, [&](const fs::path& path) {
    return std::pair{map_in(path) == nullptr, path == main_file_};
  });
  std::vector<std::string> texts;
  for (const fs::path& path : paths) {
    const File& file = files_.at(path.native());
    texts.push_back(file.now ? file.now->text() : std::string{});
    if (auto may = check_may_save(path, file.on_disk, texts.back()); !may) return fail(may.error());
  }
  std::size_t count = 0;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    File& file = files_.at(paths[i].native());
    if (file.now ? read_exactly(paths[i]) != texts[i] : is_there(paths[i])) {
      if (auto done = file.now ? os::write_text(paths[i], texts[i]) : remove_file(paths[i]); !done)
        return fail(done.error());
      ++count;
    }
    file = {file.now, file.now, file.now ? hash_of(texts[i]) : BlobHash{}};
  }
  return count;
}

std::vector<fs::path> Project::changed_on_disk() {
  watch_.look_again();
  std::vector<fs::path> paths;
  for (const auto& [path, file] : files_) {
    const bool holds = watch_.still_hold({{path, file.on_disk}}) &&
                       (!file.now || watch_.still_hold(file.now->inputs()));
    if (!holds) paths.emplace_back(path);
  }
  return paths;
}

Result<> Project::reload(const fs::path& file) {
  end_gesture();
  File& entry = read(file);
  auto text = read_exactly(file);
  if (!text && (is_there(file) || file == main_file_)) return fail(text.error());
  const BlobHash found = text ? hash_of(*text) : BlobHash{};
  const bool is_same_file = found == entry.on_disk && entry.now;
  if (is_same_file) text = entry.now->text();
  const auto map = text ? parsed(*text, file) : Result<MapPtr>{};
  if (!map) return fail(map.error());
  // Only a tileset or a template has changed. The map is as it was, so that is no step.
  if (is_same_file) {
    if (entry.now == entry.saved || hash_of(*text) == found) entry.saved = *map;
    entry.now = *map;
    ++revision_;
    list_streets();
    return {};
  }
  entry = {entry.now, *map, found};
  return change("Reload", [&] {
    replace(file, *map);
    return Result<>{};
  });
}

void Project::keep_mine(const fs::path& file) {
  File& entry = read(file);
  const BlobHash found = hash_on_disk(file);
  if (found != entry.on_disk) entry.is_disputed = true;
  entry.on_disk = found;
  // The map is still its own when it is read with the tilesets that there are now.
  if (entry.now && !watch_.still_hold(entry.now->inputs())) static_cast<void>(reload(file));
}

std::vector<Project::Unsaved> Project::unsaved_work() const {
  std::vector<Unsaved> work;
  for (const auto& [path, file] : files_) {
    if (!file.is_saved()) work.push_back({path, file.now, file.on_disk});
  }
  return work;
}

void Project::restore(std::span<const Unsaved> work) {
  static_cast<void>(change("Recover", [&] {
    for (const Unsaved& each : work) {
      if (!each.map && each.file == main_file_) continue;
      replace(each.file, each.map);
      read(each.file).on_disk = each.based_on;
    }
    return Result<>{};
  }));
}

}  // namespace handfast::edit
