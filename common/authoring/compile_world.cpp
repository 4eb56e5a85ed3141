#include "common/authoring/compile_world.hpp"

#include <algorithm>
#include <set>

#include "common/authoring/plan.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/terrain.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

// A folder's plan, or else its only map.
Result<fs::path> main_file(const fs::path& dir_or_map) {
  std::error_code error;
  if (!fs::is_directory(dir_or_map, error)) return dir_or_map;
  std::set<fs::path> maps;
  std::set<fs::path> plans;
  for (fs::directory_iterator entry{dir_or_map, error}, end; entry != end; entry.increment(error)) {
    const std::string ending = name_key(entry->path().extension().string());
    const bool is_map = ending == ".tmx" || ending == ".tmj";
    if (is_map) maps.insert(entry->path());
    if ((is_map || ending == ".json") && name_key(entry->path().stem().string()) == "plan") {
      plans.insert(entry->path());
    }
  }
  if (error) return fail(dir_or_map.string() + ": " + error.message());
  // In this order a .tmx comes last, after what may have been exported from it.
  if (!plans.empty()) return *plans.rbegin();
  if (maps.size() == 1) return *maps.begin();
  return fail(dir_or_map.string() + ": the folder has no plan.tmx");
}

std::string name_from(const fs::path& part) {
  const std::string name{trimmed(part.string())};
  return check_name(name + "_2147483647") && !name.empty() ? name : "world";
}

class WorldCompiler {
 public:
  explicit WorldCompiler(Findings& findings) : findings_{findings} {}

  std::optional<CompiledWorld> compile(const tiled::Map& main) && {
    const Source whole{main.file.string()};
    const bool planned = is_plan(main) || name_key(main.file.stem().string()) == "plan";
    std::error_code ignored;
    const fs::path folder = fs::absolute(main.file, ignored).lexically_normal().parent_path();
    const std::string name = name_from(planned ? folder.filename() : main.file.stem());
    if (planned) {
      add_planned_streets(main);
    } else {
      add_street(main, {.name = name, .source = whole});
    }
    if (streets_.empty()) {
      if (complete_) findings_.fault(whole, "it has no polyline of the class 'street'");
      return std::nullopt;
    }
    drop_broken_seams();
    drop_broken_wires();
    fit_paths(streets_, street_sources_, findings_);
    // Finding the edges builds grids, so the limits come first.
    auto world = check_streets(streets_)
                     .and_then([&] {
                       find_edges();
                       return planned ? Result<>{} : ensure_checkpoint(streets_.front(), whole);
                     })
                     .and_then([&] { return World::assemble(name, std::move(streets_)); });
    if (!world) {
      if (complete_) findings_.fault(whole, world.error().message);
      return std::nullopt;
    }
    return CompiledWorld{std::move(*world), std::move(street_sources_), std::move(object_sources_),
                         complete_};
  }

 private:
  void add_planned_streets(const tiled::Map& plan) {
    for (const PlannedStreet& planned : read_plan(plan, findings_)) {
      if (const auto map = tiled::read_map(planned.map_file)) {
        add_street(*map, planned);
      } else {
        findings_.fault(map.error().message);
        complete_ = false;
      }
    }
  }

  void add_street(const tiled::Map& map, const PlannedStreet& planned) {
    auto draft = compile_street(map, planned.name, object_sources_, findings_);
    if (!draft) {
      complete_ = false;
      return;
    }
    draft->street.path = Path{planned.path};
    draft->street.base_height = planned.base_height;
    draft->street.next_name = planned.next_name;
    streets_.push_back(std::move(draft->street));
    cuts_.push_back({.cancels = std::move(draft->cancels)});
    street_sources_.push_back(planned.source);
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

  void find_edges() {
    const auto next = next_indices(streets_);
    for (std::size_t i = 0; i < streets_.size(); ++i) {
      const auto to = next[i];
      if (!to) continue;
      const Vec2 shift = streets_[i].shift_to(streets_[*to]);
      for (const Block& block : streets_[i].blocks) {
        if (bounds_of(block.shape).max.x < streets_[i].size.x) continue;
        cuts_[*to].beyond_seams.push_back(block.shape + shift);
      }
      for (const Block& block : streets_[*to].blocks) {
        if (bounds_of(block.shape).min.x > Fixed{}) continue;
        cuts_[i].beyond_seams.push_back(block.shape + -shift);
      }
    }
    for (std::size_t i = 0; i < streets_.size(); ++i) {
      streets_[i].edges = exposed_edges(streets_[i].blocks, cuts_[i]);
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
  bool complete_ = true;  // no street was left out, which would make other faults of no meaning
  std::vector<Street> streets_;
  std::vector<EdgeCuts> cuts_;
  std::vector<Source> street_sources_;
  ObjectSources object_sources_;
};

}  // namespace

std::optional<CompiledWorld> compile_world(const fs::path& dir_or_map, Findings& findings) {
  const auto main = main_file(dir_or_map).and_then(tiled::read_map);
  if (!main) {
    findings.fault(main.error().message);
    return std::nullopt;
  }
  return WorldCompiler{findings}.compile(*main);
}

}  // namespace handfast::authoring
