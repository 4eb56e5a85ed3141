#include "common/authoring/edit/preview.hpp"

#include <algorithm>
#include <utility>

#include "common/authoring/audit.hpp"
#include "common/authoring/compile_world.hpp"
#include "common/authoring/edit/names.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/workbench.hpp"
#include "common/authoring/world_file.hpp"
#include "common/os/folders.hpp"

namespace handfast::edit {

namespace fs = std::filesystem;

std::optional<ObjectRef> subject_of(const Project& project, const Problem& problem) {
  if (project.has_plan() && problem.file == project.main_file()) {
    return ObjectRef{std::string{kPlan}, problem.object};
  }
  for (const PlanStreet& street : project.streets()) {
    // The reader's own faults say where they are only in words.
    const bool is_it = problem.file ? problem.file == street.file
                                    : problem.text.find(street.file.string()) != std::string::npos;
    if (is_it)
      return project.map(street.name) ? ObjectRef{street.name, problem.object} : street.ref();
  }
  return std::nullopt;
}

Previewer::Previewer() : bench_{std::make_unique<authoring::Workbench>()} {}
Previewer::~Previewer() = default;

Preview Previewer::compile(const Snapshot& snapshot) {
  bench_->hold([maps = snapshot.maps](const fs::path& file) -> std::optional<authoring::HeldMap> {
    const auto found = maps.find(file.native());
    if (found == maps.end()) return std::nullopt;
    const MapPtr& map = found->second;
    return authoring::HeldMap{map->revision(), [map] { return map->reading(); }};
  });
  authoring::Findings findings;
  auto compiled = authoring::compile_world(snapshot.main_file, findings, *bench_);
  Preview preview{.revision = snapshot.revision, .streets_compiled = bench_->maps_read()};
  if (compiled) {
    authoring::audit(*compiled, findings);
    preview.world = std::make_shared<World>(std::move(compiled->world));
  }
  for (const bool is_fault : {true, false}) {
    for (const std::string& line : is_fault ? findings.faults() : findings.warnings()) {
      Problem& problem = preview.problems.emplace_back(Problem{is_fault, line});
      if (const authoring::Source* source = findings.source_of_line(line)) {
        problem.file = source->file;
        problem.object = source->object;
      }
    }
  }
  return preview;
}

Result<World> starting_at(const World& world, StreetId street, Vec2 point) {
  std::vector<Street> streets{world.streets().begin(), world.streets().end()};
  const auto floor = authoring::floor_to_stand_on(streets[street], point);
  if (!floor) return fail("there is no floor below there");
  if (auto safe = authoring::check_spawn(streets[street], *floor); !safe) return fail(safe.error());

  // A stretch that needs lanterns says so at its checkpoints.
  const Object* behind = nullptr;
  for (const Object& object : world.street(street).objects) {
    if (object.kind != ObjectClass::Checkpoint || object.area.foot().x > floor->x) continue;
    if (behind == nullptr || object.area.foot().x > behind->area.foot().x) behind = &object;
  }
  for (Street& each : streets) {
    each.at_start.reset();
    each.at_end.reset();
    each.ways.clear();
    for (Object& object : each.objects) object.set(Property::Start, 0);
  }
  const auto is_taken = [&](const std::string& name) { return world.find_object(name) != nullptr; };
  Object start =
      make_object(ObjectClass::Checkpoint, numbered("cursor", is_taken), {*floor, *floor});
  start.set(Property::Start, 1);
  start.set(Property::Open, 1);
  if (behind != nullptr) start.set(Property::Lanterns, behind->whole(Property::Lanterns));
  streets[street].objects.push_back(std::move(start));
  return World::assemble(world.name(), std::move(streets), world.media());
}

Result<> export_world(const Preview& preview, const fs::path& file) {
  const auto fault = std::ranges::find(preview.problems, true, &Problem::is_fault);
  if (fault != preview.problems.end()) return fail("the world has a fault: " + fault->text);
  if (!preview.world) return fail("the world has not been compiled");
  return authoring::save_world_file(*preview.world, file);
}

Result<fs::path> export_path(const std::string& world_name) {
  return os::data_folder().map([&](const fs::path& data) {
    return data / "worlds" / (fs::path{world_name}.filename() += authoring::kWorldFileEnding);
  });
}

}  // namespace handfast::edit
