#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <set>

#include "client/render/camera.hpp"
#include "client/render/city/city.hpp"
#include "client/render/street/roadway.hpp"
#include "client/render/workshop.hpp"
#include "common/authoring/load_world.hpp"
#include "common/sim/step.hpp"
#include "tests/kit/scene_world.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/render/winding_road.hpp"

namespace handfast::render {
namespace {

// Whether a triangle of the mesh faces `from` and cuts the line from there to `to`.
bool blocks_line(const Mesh& mesh, vec3 from, vec3 to) {
  const vec3 way = to - from;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const vec3 a = mesh.vertices[mesh.indices[i]].position - from;
    const vec3 b = mesh.vertices[mesh.indices[i + 1]].position - from;
    const vec3 c = mesh.vertices[mesh.indices[i + 2]].position - from;
    if (dot(cross(a, b), way) > 0 || dot(cross(b, c), way) > 0 || dot(cross(c, a), way) > 0)
      continue;
    const vec3 normal = cross(b - a, c - a);
    if (dot(normal, way) < dot(normal, a) && dot(normal, a) < 0) return true;
  }
  return false;
}

struct SightLine {
  vec3 eye{};
  vec3 feet{};
};

// To runners on every floor of every street, running either way, together and far apart.
std::vector<SightLine> sight_lines(const World& world) {
  std::vector<SightLine> lines;
  const auto film = [&](const State& state) {
    const View view = Camera{}.follow(world, {&state, &state}, 16.0F / 9);
    for (const Runner& runner : state.runners) {
      const vec3 feet = station_at(world, runner.body.place()).origin;
      if (view.sees({feet, feet})) lines.push_back({view.eye.origin, feet});
    }
  };
  for (StreetId id = 0; id < world.streets().size(); ++id) {
    std::vector<Vec2> spots;
    for (const Edge& edge : world.street(id).edges) {
      for (Fixed x = edge.from.x; x < edge.to.x; x += 4_fx) spots.push_back({x, edge.from.y});
    }
    for (std::size_t i = 0; i < spots.size(); ++i) {
      for (const std::size_t apart : {0, 11}) {
        State state;
        const Vec2 velocity{i % 2 == 0 ? 0.15_fx : -0.15_fx, {}};
        state.runners[0].body = {id, spots[i], velocity};
        state.runners[1].body = {id, spots[(i + apart) % spots.size()], velocity};
        film(state);
      }
    }
  }
  return lines;
}

// Counts the city's vertices that are higher than a sight line that passes over or beside them.
int count_intrusions(const World& world) {
  constexpr float kCell = 3;
  std::map<std::pair<int, int>, float> ceilings;
  const auto cell_of = [](vec3 point) {
    return std::pair{static_cast<int>(std::floor(point.x / kCell)),
                     static_cast<int>(std::floor(point.z / kCell))};
  };
  const City city{world};
  std::map<std::tuple<Parcel::Kind, int, int>, Parcel> parcels;
  std::optional<vec3> asked_at;
  for (const SightLine& line : sight_lines(world)) {
    for (int step = 0; step <= 40; ++step) {
      const vec3 point = mix(line.eye, line.feet, static_cast<float>(step) / 40);
      float& ceiling = ceilings.try_emplace(cell_of(point), point.y).first->second;
      ceiling = std::min(ceiling, point.y);
    }
    if (asked_at && distance(*asked_at, line.feet) < 20) continue;
    asked_at = line.feet;
    for (const Parcel& parcel : city.parcels_near(line.feet)) {
      if (parcel.bounds.distance_to(line.feet) > Camera::kFurthest) continue;
      parcels.try_emplace({parcel.kind, parcel.index.x, parcel.index.y}, parcel);
    }
  }

  int intrusions = 0;
  int passed_over = 0;
  for (const auto& [key, parcel] : parcels) {
    for (const Vertex& vertex : city.build(parcel, Detail::Coarse).mesh.vertices) {
      const auto ceiling = ceilings.find(cell_of(vertex.position));
      if (ceiling != ceilings.end())
        ++(vertex.position.y > ceiling->second ? intrusions : passed_over);
    }
  }
  EXPECT_GT(passed_over, 1000) << "there should be houses below the camera";
  return intrusions;
}

TEST(City, NeverComesBetweenTheCameraAndARunnerOnAWindingRoad) {
  EXPECT_EQ(count_intrusions(winding_road()), 0);
}

TEST(City, NeverComesBetweenTheCameraAndARunnerInTheYard) {
  EXPECT_EQ(count_intrusions(load_world(test::source_path("assets/worlds/yard")).value()), 0);
}

TEST(City, EveryPatchStaysInItsBoundsAndKeepsItsSkylineAtAnyDetail) {
  const World world = winding_road();
  const City city{world};
  int built = 0;
  for (const Parcel& parcel : city.parcels_near({})) {
    if (parcel.kind == Parcel::Kind::Ward && parcel.bounds.distance_to({}) > 50) continue;
    const Mesh fine = city.build(parcel, Detail::Fine).mesh;
    if (fine.vertices.empty()) continue;
    ++built;
    const Bounds bounds = fine.bounds();
    EXPECT_EQ(parcel.bounds.distance_to(bounds.min) + parcel.bounds.distance_to(bounds.max), 0);
    EXPECT_NEAR(city.build(parcel, Detail::Sketch).mesh.bounds().max.y, bounds.max.y, 0.01F);
  }
  EXPECT_GT(built, 10);
}

TEST(City, HasAHillInViewFromTheStart) {
  const World world = world_from({.picture = {"1.2.....", "########"}}).value();
  State state;
  const View view = Camera{}.follow(world, {&state, &state}, 16.0F / 9);
  const auto parcels = City{world}.parcels_near(view.eye.origin);
  EXPECT_TRUE(std::ranges::any_of(parcels, [&](const Parcel& parcel) {
    return parcel.kind == Parcel::Kind::Hill && view.sees(parcel.bounds);
  }));
}

Mesh whole_roadway(const World& world) {
  const Roadway roadway{world};
  Mesh whole;
  for (const Parcel& parcel : roadway.parcels_near({})) {
    const Mesh part = roadway.build(parcel).mesh;
    const Bounds bounds = part.bounds();
    EXPECT_EQ(parcel.bounds.distance_to(bounds.min) + parcel.bounds.distance_to(bounds.max), 0);
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const std::uint32_t index : part.indices) whole.indices.push_back(first + index);
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
  }
  return whole;
}

TEST(Roadway, ThePavingIsUnderTheRunnersFeetRoundEveryBend) {
  const World world = winding_road();
  const Mesh mesh = whole_roadway(world);
  for (int step = 0; step * 9.7 + 0.3 < road_length(world); ++step) {
    const vec3 feet = station_at(world, along_road(world, step * 9.7 + 0.3)).origin;
    EXPECT_TRUE(blocks_line(mesh, feet + kUp * 0.05F, feet - kUp * 0.05F)) << "step " << step;
  }
}

TEST(Roadway, MasonryShowsWhereTheStreetIsSolidAndArchesOnlyBelowEveryFloor) {
  const Picture picture{"......######..........",  //
                        "......######....##....",  //
                        ".1.2..######..........",  //
                        "###################.##",  //
                        "###################.##",  //
                        "###################.##",  //
                        "###################.##"};
  const World world = world_from({.picture = picture}).value();
  const Mesh mesh = whole_roadway(world);
  const Vec2 corner = place_in({.picture = picture}, {}).position;

  Picture seen = picture;
  for (std::size_t row = 0; row < picture.size(); ++row) {
    for (std::size_t column = 0; column < picture[row].size(); ++column) {
      const Station tile =
          station_at(world, 0, upright(corner) + vec2{column, -1.0 * row} + vec2{0.47F, -0.45F});
      const bool covered = blocks_line(mesh, tile.point({0, 0, 1.02F}), tile.origin);
      seen[row][column] = covered ? '#' : '.';
    }
  }
  EXPECT_EQ(seen, (Picture{"......######..........",  //
                           "......######....##....",  //
                           "......######..........",  //
                           "###################.##",  //
                           "###..####.#####.###.##",  //
                           "##...###...###...##.##",  //
                           "##...###...###...##.##"}));
}

using Corners = std::array<float, 9>;

// Those that face the eye and have a corner in the picture.
std::multiset<Corners> seen_among(const Mesh& mesh, std::span<const IndexRun> runs,
                                  const View& view) {
  std::multiset<Corners> seen;
  for (const IndexRun& run : runs) {
    for (std::size_t i = run.first; i < run.first + run.count; i += 3) {
      const vec3 a = mesh.vertices[mesh.indices[i]].position;
      const vec3 b = mesh.vertices[mesh.indices[i + 1]].position;
      const vec3 c = mesh.vertices[mesh.indices[i + 2]].position;
      if (dot(cross(b - a, c - a), view.eye.origin - a) > 0.01F && view.sees({a, a})) {
        seen.insert({a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
      }
    }
  }
  return seen;
}

TEST(Clusters, LeaveOutMuchAndNothingThatShows) {
  const World world = winding_road();
  const City city{world, true};
  const Roadway roadway{world};
  std::size_t all = 0;
  std::size_t sent = 0;
  for (const double along : {10.0, 75.0, 150.0}) {
    State state = initial_state(world, world.start());
    for (Runner& runner : state.runners) {
      runner.body.street = along_road(world, along).street;
      runner.body.position = along_road(world, along).position;
    }
    const View view = Camera{}.follow(world, {&state, &state}, 16.0F / 9);
    const auto check = [&](const Mesh& mesh) {
      Mesh sorted = mesh;
      weld(sorted);
      const std::vector<IndexRun> runs = runs_in(sort_into_clusters(sorted, 16), view);
      const IndexRun whole{0, static_cast<std::uint32_t>(mesh.indices.size())};
      EXPECT_TRUE(seen_among(sorted, runs, view) == seen_among(mesh, {&whole, 1}, view)) << along;
      all += whole.count;
      for (const IndexRun& run : runs) sent += run.count;
    };
    for (const Parcel& parcel : city.parcels_near(view.eye.origin)) {
      if (view.sees(parcel.bounds)) check(city.build(parcel, Detail::Sketch).mesh);
    }
    for (const Parcel& parcel : roadway.parcels_near(view.eye.origin)) {
      if (view.sees(parcel.bounds)) check(roadway.build(parcel, Detail::Coarse).mesh);
    }
  }
  EXPECT_GT(sent, 0);
  EXPECT_LT(sent, all / 2);
}

TEST(Workshop, BuildsEachOrderOnceAndNoneThatIsCancelled) {
  constexpr int kOrders = 40;  // more than it has threads
  std::promise<void> go;
  const std::shared_future<void> may_finish = go.get_future();
  std::atomic<std::size_t> builds = 0;
  Workshop workshop;
  const auto order_all = [&] {
    for (int x = 0; x < kOrders; ++x) {
      workshop.order({.x = x}, [&, x] {
        may_finish.wait();
        ++builds;
        return BuiltPatch{{.x = x}};
      });
    }
  };
  order_all();
  EXPECT_FALSE(workshop.collect());
  workshop.cancel();
  EXPECT_LT(workshop.on_order(), kOrders);
  order_all();
  order_all();
  go.set_value();
  std::set<int> built;
  while (const auto patch = workshop.collect(Workshop::Deadline::max())) built.insert(patch->key.x);
  EXPECT_EQ(built.size(), kOrders);
  EXPECT_EQ(builds, kOrders);
}

}  // namespace
}  // namespace handfast::render
