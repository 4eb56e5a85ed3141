#include "common/authoring/compile_world.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/authoring/bring_files.hpp"
#include "common/authoring/edges.hpp"
#include "common/authoring/junctions.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/plan_objects.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/workbench.hpp"
#include "common/authoring/world_file.hpp"
#include "common/level/checks.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

std::string name_from(const fs::path& part) {
  const std::string name{trimmed(part.string())};
  return check_name(name + "_2147483647") && !name.empty() ? name : "world";
}

class WorldCompiler {
 public:
  WorldCompiler(Findings& findings, Workbench& bench) : findings_{findings}, bench_{bench} {}

  std::optional<CompiledWorld> compile(const tiled::Reading& reading) && {
    const tiled::Map& main = *reading.map;
    complete_ = reading.faults.empty();
    const Source whole{main.file.string()};
    const bool planned = is_plan(main);
    const std::string name = world_name(main.file, planned);
    if (planned) {
      for (const PlannedStreet& street : read_plan(main, findings_)) {
        add_street(bench_.draft(street.name, street.map_file), street);
      }
    } else {
      add_street(bench_.draft(name, main.file, &reading), {.name = name, .source = whole});
    }
    if (streets_.empty()) {
      if (complete_) findings_.fault(whole, "it has no polyline of the class 'street'");
      return std::nullopt;
    }
    drop_broken_seams();
    fit_paths(streets_, street_sources_, findings_);
    if (planned) place_plan_objects(main, streets_, object_sources_, complete_, findings_);
    join_ways(streets_, object_sources_, complete_, findings_);
    drop_broken_wires();
    // Finding the edges builds grids, so the limits come first.
    auto world = check_streets(streets_)
                     .and_then([&] {
                       find_edges(streets_, drafts_);
                       bring_files(streets_, object_sources_, bench_, media_, tunes_, findings_);
                       return planned ? Result<>{} : ensure_checkpoint(streets_.front(), whole);
                     })
                     .and_then([&] {
                       return World::assemble(name, std::move(streets_), std::move(media_));
                     });
    if (!world) {
      if (complete_) findings_.fault(whole, world.error().message);
      return std::nullopt;
    }
    return CompiledWorld{std::move(*world), std::move(street_sources_), std::move(object_sources_),
                         complete_, std::move(tunes_)};
  }

 private:
  void add_street(StreetDraft& draft, const PlannedStreet& planned) {
    findings_.add(draft.findings);
    complete_ = complete_ && draft.is_complete;
    if (!draft.is_street) return;
    Street street = draft.street;
    street.edges.clear();
    street.path = Path{planned.path};
    street.base_height = planned.base_height;
    street.next_name = planned.next_name;
    claim_names(street, draft.sources);
    for (const fs::path& file : draft.image_files) {
      if (const MediaFile& image = bench_.media(file); image.bytes)
        media_[image.name] = image.bytes;
    }
    streets_.push_back(std::move(street));
    drafts_.push_back(&draft);
    street_sources_.push_back(planned.source);
  }

  void claim_names(Street& street, const ObjectSources& sources) {
    for (const auto& named : sources) {
      const auto [first, is_new] = object_sources_.insert(named);
      if (is_new) continue;
      findings_.fault(named.second, "its name is already taken, at " + first->second.text());
      std::erase_if(street.objects,
                    [&](const Object& object) { return object.name == named.first; });
    }
  }

  void drop_broken_seams() {
    const auto next = next_indices(streets_);
    for (std::size_t i = 0; i < streets_.size(); ++i) {
      if (const auto to = next[i]) {
        const auto meets = check_seam(streets_[i], streets_[*to]);
        if (meets) continue;
        findings_.fault(street_sources_[i], meets.error().message);
      }
      streets_[i].next_name.clear();
    }
  }

  void drop_broken_wires() {
    std::set<std::string_view> placed;
    std::vector<std::string_view> switches;
    for (const Street& street : streets_) {
      for (const Object& object : street.objects) {
        placed.insert(object.name);
        if (spec_of(object.kind).is_switch) switches.emplace_back(object.name);
      }
    }
    std::ranges::sort(switches);
    const auto is_broken = [&](const Object& object, const std::string& source) {
      if (std::ranges::binary_search(switches, source)) return false;
      // A wire to something that was left out for a fault of its own is not another fault.
      if (placed.contains(source) || (complete_ && !object_sources_.contains(source))) {
        findings_.fault(object_sources_.at(object.name), "it is wired to " + quote(source) +
                                                             ", which is not a switch" +
                                                             nearest_hint(source, switches));
      }
      return true;
    };
    for (Street& street : streets_) {
      for (Object& object : street.objects) {
        std::erase_if(object.wires,
                      [&](const Wire& wire) { return is_broken(object, wire.source_name); });
      }
    }
  }

  Result<> ensure_checkpoint(Street& street, const Source& source) {
    if (std::ranges::count(street.objects, ObjectClass::Checkpoint, &Object::kind) > 0) return {};
    const auto foot = first_floor(street);
    if (!foot) {
      return fail(
          "it has no checkpoint and no floor to stand on; to make a layer's tiles solid, "
          "name it 'solid'");
    }
    std::string name = "start";
    while (!object_sources_.emplace(name, source).second) name += "_";
    street.objects.push_back(make_object(ObjectClass::Checkpoint, name, {*foot, *foot}));
    street.objects.back().set(Property::Start, 1);
    street.objects.back().set(Property::Open, 1);
    findings_.warn(source, "it has no checkpoint, so the game starts on its first floor");
    return {};
  }

  Findings& findings_;
  Workbench& bench_;
  bool complete_ = true;  // no street or name was lost, which would make other faults of no meaning
  std::vector<Street> streets_;
  std::vector<StreetDraft*> drafts_;
  Media media_;
  TunePaths tunes_;
  std::vector<Source> street_sources_;
  ObjectSources object_sources_;
};

// It has no maps, so all that is in it is laid at the file's door.
std::optional<CompiledWorld> open_exported(const fs::path& file, Findings& findings,
                                           tiled::Inputs& inputs) {
  static_cast<void>(tiled::read_input(file, inputs));
  auto world = load_world_file(file);
  if (!world) {
    findings.fault(world.error().message);
    return std::nullopt;
  }
  CompiledWorld opened{std::move(*world)};
  for (const Street& street : opened.world.streets()) {
    opened.street_sources.push_back({file.string(), 0, "street " + quote(street.name)});
    for (const Object& object : street.objects) {
      opened.object_sources[object.name] = {file.string(), 0, "object " + quote(object.name)};
    }
  }
  return opened;
}

}  // namespace

Result<fs::path> main_file(const fs::path& dir_or_map, tiled::Inputs& inputs) {
  if (std::error_code ignored; !fs::is_directory(dir_or_map, ignored)) return dir_or_map;
  const auto files = tiled::list_maps(dir_or_map, inputs);
  if (!files) return fail(files.error());
  std::set<fs::path> maps;
  std::set<fs::path> plans;
  for (const fs::path& file : *files) {
    if (name_key(file.extension().string()) != ".json") maps.insert(file);
    if (name_key(file.stem().string()) == "plan") plans.insert(file);
  }
  // In this order a .tmx comes last, after what may have been exported from it.
  if (!plans.empty()) return *plans.rbegin();
  if (maps.size() == 1) return *maps.begin();
  return fail(dir_or_map.string() + ": the folder has no plan.tmx");
}

std::string world_name(const fs::path& main, bool planned) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(main, ignored).lexically_normal().parent_path();
  return name_from(planned ? folder.filename() : main.stem());
}

std::optional<CompiledWorld> compile_world(const fs::path& dir_or_map, Findings& findings) {
  Workbench bench;
  return compile_world(dir_or_map, findings, bench);
}

std::optional<CompiledWorld> compile_world(const fs::path& dir_or_map, Findings& findings,
                                           Workbench& bench) {
  bench.begin_compile();
  if (is_world_file(dir_or_map)) return open_exported(dir_or_map, findings, bench.inputs());
  const auto file = main_file(dir_or_map, bench.inputs());
  if (!file) {
    findings.fault(file.error().message);
    return std::nullopt;
  }
  const tiled::Reading main = bench.read(*file);
  bench.inputs().insert(main.inputs.begin(), main.inputs.end());
  for (const std::string& fault : main.faults) findings.fault(fault);
  if (!main.map) return std::nullopt;
  return WorldCompiler{findings, bench}.compile(main);
}

}  // namespace handfast::authoring
