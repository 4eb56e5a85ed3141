#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/preview.hpp"
#include "common/authoring/edit/script.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::edit {

// An error fails the test, with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <typename T>
std::string refusal(const Result<T>& result) {
  return result ? "it was not refused" : result.error().message;
}

inline std::string text_in(const std::filesystem::path& file) {
  const Bytes bytes = must(os::read_file(file, 1U << 26U));
  return {bytes.begin(), bytes.end()};
}

inline std::map<std::string, std::string> files_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> all;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (entry.is_regular_file())
      all[entry.path().lexically_relative(folder)] = text_in(entry.path());
  }
  return all;
}

// 48 by 12, running east from 100,100, with its floor at y = 10.
constexpr const char* kLane = R"(
street lane 48x12
nodes 100,100 124,100 148,100
fill 0,10 48x2 #
place checkpoint start 2,10 start=true
)";

// A world in a scratch folder, made by a script.
struct Desk {
  explicit Desk(const std::string& script = kLane) { must(run(script)); }

  Result<> run(const std::string& script) {
    return run_script(project, "handfast-edit 1\n" + script, "script");
  }
  // On the street `lane`.
  void edit(const std::string& script) { must(run("street lane\n" + script)); }
  [[nodiscard]] std::string refused(const std::string& script) {
    return refusal(run("street lane\n" + script));
  }

  [[nodiscard]] ObjectRef ref(std::string_view name) const {
    return find_object(project, name).value();
  }
  [[nodiscard]] Figure figure(std::string_view name) const {
    return project.item(ref(name))->figure;
  }
  [[nodiscard]] std::string value(std::string_view name, std::string_view property) const {
    for (const Setting& row : settings_of(project, ref(name))) {
      if (row.spec->name == property) return row.value;
    }
    return "no such property";
  }

  // # is the first tile, . is none, and o is any other.
  [[nodiscard]] std::string picture(CellBox box, std::string_view street = "lane") const {
    const MapPtr map = project.map(street);
    std::string rows;
    box.for_each([&](Cell cell) {
      rows += ".#o"[std::min<Gid>(map->layers()[*map->terrain_layer()].cells->at(cell), 2)];
      if (cell.x + 1 == box.right() && cell.y + 1 < box.bottom()) rows += '/';
    });
    return rows;
  }

  // Any fault fails the test.
  const World& world() {
    preview = previewer.compile(project.snapshot());
    for (const Problem& problem : preview.problems) {
      if (problem.is_fault) throw std::runtime_error{problem.text};
    }
    return *preview.world;
  }

  // Where an object stands in the compiled world: on the plan, and then how high.
  std::pair<Point, double> whereabouts(std::string_view name) {
    const Place place = world().find_object(name)->place();
    const Street& street = preview.world->street(place.street);
    return {street.path.at(place.position.x.to_double()).position,
            street.altitude(place.position.y.to_double())};
  }

  test::Scratch folder;
  Project project = must(Project::blank(folder / "town"));
  Previewer previewer;
  Preview preview;
};

MATCHER_P(IsAt, where, "") {
  *result_listener << arg.first.x << "," << arg.first.y << " at " << arg.second;
  return length(arg.first - where.first) < 0.6 && arg.second == where.second;
}

}  // namespace handfast::edit
