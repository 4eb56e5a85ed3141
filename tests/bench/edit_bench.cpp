// What the editor's commands cost on a street of 2,000 by 200 tiles, and on a plan of 1,000
// streets.

#include <benchmark/benchmark.h>

#include <cstddef>
#include <filesystem>
#include <string>

#include "common/authoring/edit/nodes.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/overlays.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/preview.hpp"
#include "common/authoring/edit/script.hpp"
#include "common/authoring/edit/streets.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::edit {
namespace {

using std::to_string;

// Half solid, with 2,000 ledges and 1,000 objects.
std::string large_street() {
  std::string script = "street s0 2000x200\nfill 0,100 2000x100 #\nplace checkpoint 2,100\n";
  for (int i = 0; i < 2'000; ++i) {
    const std::string x = to_string(i % 1'995);
    script += "fill " + x + "," + to_string(10 + i * 37 % 85) + " 4x1 #\n";
    if (i % 2 == 0) script += "place lamp " + x + ",100\n";
  }
  return script;
}

// Rows of ten streets joined by seams, each with a wired door.
std::string large_plan() {
  std::string script;
  for (int i = 0; i < 1'000; ++i) {
    const std::string name = "s" + to_string(i);
    script += "street " + name + " 64x20" + (i % 10 == 9 ? "" : " next=s" + to_string(i + 1)) +
              (i % 10 == 0 ? "\ncourse at 0," + to_string(i * 3) + " 0"
                           : "\ncourse after s" + to_string(i - 1)) +
              " left 10 60 right 20 60 left 10 60\nfill 0,14 64x6 #\n"
              "place checkpoint " +
              name + "_start 2,14 open=true\nplace lever " + name +
              "_lever 9,14\n"
              "place door " +
              name + "_door 20,14 wired_to=" + name + "_lever\n";
  }
  return script;
}

// Made once, since that takes longer than all the measuring.
template <std::string (*kScript)()>
std::filesystem::path saved_world() {
  static const test::Scratch folder;
  [[maybe_unused]] static const std::size_t files = [] {
    Project project = Project::blank(folder.path()).value();
    return run_script(project, "handfast-edit 1\n" + kScript(), "script")
        .and_then([&] { return project.save(); })
        .value();
  }();
  return folder.path();
}

using Folder = std::filesystem::path (*)();
constexpr Folder kStreet = saved_world<large_street>;
constexpr Folder kCity = saved_world<large_plan>;

// Times work(project, turn), which gives a Result.
void repeat(benchmark::State& run, Folder folder, auto&& work) {
  Project project = Project::open(folder()).value();
  int turn = 0;
  for ([[maybe_unused]] const auto each : run) {
    if (const auto done = work(project, ++turn); !done) {
      run.SkipWithError(done.error().message.c_str());
      break;
    }
  }
}

// It always changes something.
Result<> stroke(Project& project, int turn) {
  const Gid now = project.map("s0")->layers()[0].cells->at({30, 3});
  return paint_line(project, "s0", 0, {30, 3}, {40, 4 + turn % 5}, now == 1 ? 15 : 1);
}

void edit_open(benchmark::State& run, Folder folder) {
  repeat(run, folder, [&](Project& /*project*/, int /*turn*/) { return Project::open(folder()); });
}

void edit_stroke(benchmark::State& run, Folder folder) { repeat(run, folder, stroke); }

void edit_stroke_undo_redo(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    return stroke(project, turn).map([&] { return project.undo() && project.redo(); });
  });
}

void edit_stroke_save(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    return stroke(project, turn).and_then([&] { return project.save(); });
  });
}

void edit_stroke_preview(benchmark::State& run, Folder folder) {
  Project project = Project::open(folder()).value();
  Previewer previewer;
  benchmark::DoNotOptimize(previewer.compile(project.snapshot()));
  for ([[maybe_unused]] const auto each : run) {
    if (!stroke(project, 0)) run.SkipWithError("the stroke was refused");
    const Preview preview = previewer.compile(project.snapshot());
    if (!preview.world) run.SkipWithError(preview.problems.front().text.c_str());
    run.counters["streets_compiled"] = static_cast<double>(preview.streets_compiled);
  }
}

void edit_drag_object(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    return reshape(project, {"s0", 2}, Figure::dot({5.0 + turn % 9, 14}));
  });
}

void edit_drag_node(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    const PlanStreet& street = *project.street("s0");
    return move_node(project, street.ref(), 1,
                     street.line->figure.points[1] + Point{0, turn % 2 - 0.5});
  });
}

void edit_rename(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    return rename(project, {"s0", 2}, "name" + to_string(turn));
  });
}

void edit_flood(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int turn) {
    return flood(project, "s0", 0, {0, 199}, turn % 2 == 0 ? 1 : 15);
  });
}

void edit_lengthen_start(benchmark::State& run, Folder folder) {
  repeat(run, folder, [](Project& project, int /*turn*/) {
    return insert_node(project, project.street("s0")->ref(), 0).map([&] { return project.undo(); });
  });
}

void edit_reach(benchmark::State& run, Folder folder) {
  const Preview preview = Previewer{}.compile(Project::open(folder()).value().snapshot());
  for ([[maybe_unused]] const auto each : run) {
    if (reach_from(*preview.world, 0, {40, 99}).jumps.empty())
      run.SkipWithError("there is no floor");
  }
}

[[maybe_unused]] const bool is_registered = [] {
  const auto add = [](const std::string& name, void (*work)(benchmark::State&, Folder), int turns,
                      bool on_plan = true) {
    for (const Folder folder : {kStreet, kCity}) {
      if (folder == kCity && !on_plan) continue;
      const std::string title = "edit_" + name + (folder == kCity ? "/plan" : "/street");
      benchmark::RegisterBenchmark(title.c_str(), work, folder)
          ->Iterations(turns)
          ->Unit(benchmark::kMillisecond);
    }
  };
  add("open", edit_open, 2);
  add("stroke", edit_stroke, 500);
  add("stroke_undo_redo", edit_stroke_undo_redo, 200);
  add("stroke_save", edit_stroke_save, 5);
  add("stroke_preview", edit_stroke_preview, 5);
  add("drag_object", edit_drag_object, 200);
  add("drag_node", edit_drag_node, 200);
  add("rename", edit_rename, 20);
  add("lengthen_start", edit_lengthen_start, 5);
  add("flood", edit_flood, 6, false);
  add("reach", edit_reach, 20, false);
  return true;
}();

}  // namespace
}  // namespace handfast::edit
