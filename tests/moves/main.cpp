// Measures the moves by playing them. Prints the tables of docs/moves.md or, with --svg, its
// picture.

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

// Every move is made to the right, from a floor at y = 1 that ends at this x.
constexpr double kEdge = 24;
constexpr std::size_t kWidth = 80;

// Plays up to the moment at which runner 1 leaves the ground, and holds their keys from then on.
// It is given the x at which the floor ends, or a wall begins.
using Launch = void (*)(Scene& scene, double at);

struct Move {
  const char* name;
  const char* colour;
  Launch launch;
  double run_up;  // how far before a wall it is best begun
};

bool run_to(Scene& scene, Seat seat, double x) {
  return scene.wait_until([&] { return scene.x(seat) >= x; });
}

void run_hand_in_hand_to(Scene& scene, double x) {
  if (!scene.join_hands()) return;
  scene.hold_both(kHand | kRight);
  run_to(scene, kPlayer2, x);
}

template <Ticks kHeld>
void jump(Scene& scene, double at) {
  scene.hold(kPlayer1, kRight);
  run_to(scene, kPlayer1, at + 0.95);  // past the edge, near the end of the grace
  scene.hold(kPlayer1, kRight | kJump, 1);
  if (kHeld == 1) scene.hold(kPlayer1, kRight);
}

void leap(Scene& scene, double at) {
  run_hand_in_hand_to(scene, at - 2.4);
  scene.hold(kPlayer2, kHand | kRight | kJump, 19);
}

template <Keys kAim>
void be_thrown(Scene& scene, double at) {
  run_hand_in_hand_to(scene, at - 2.8);
  scene.hold(kPlayer2, kHand | kThrow | kAim, 1);
  scene.hold(kPlayer2, kNothing);
  scene.hold(kPlayer1, kRight, 18);
}

void be_slung(Scene& scene, double /*at*/) {
  run_hand_in_hand_to(scene, kEdge - 3);
  scene.hold(kPlayer2, kHand | kRight | kUse);
  if (!scene.wait_for(EventKind::Slung)) return;
  scene.hold(kPlayer2, kNothing);
  scene.hold(kPlayer1, kRight);
}

const std::array<Move, 7> kMoves{{{"Tapped jump", "#7D8CCB", jump<1>, 2.2},
                                  {"Held jump", "#FFFDF6", jump<60>, 3.5},
                                  {"Leap together", "#D98A9E", leap, 3},
                                  {"Throw up", "#E2C2FF", be_thrown<kUp>, 2},
                                  {"Throw up and ahead", "#3CF0D4", be_thrown<kUp | kRight>, 4},
                                  {"Throw ahead", "#FFA51F", be_thrown<kRight>, 6},
                                  {"Sling", "#FFC48A", be_slung, 8}}};

Scene stage(Box beyond, double floor_end) {
  Picture picture{"...2.1" + std::string(kWidth - 6, '.')};
  picture.resize(12, std::string(kWidth, '.'));
  return Scene{SceneLayout{picture,
                           {Prop::at(ObjectClass::Post, "post", kEdge - 1, 1)},
                           {{polygon_of(rectangle(0, 1, floor_end, 11))}, {polygon_of(beyond)}}}};
}

bool gets_onto(const Move& move, Box block, double floor_end) {
  Scene scene = stage(block, floor_end);
  move.launch(scene, kEdge);
  return scene.wait_until(
      [&] {
        const Vec2 feet = scene.position(kPlayer1);
        return scene.runner(kPlayer1).body.on_ground() && feet.y == block.min.y &&
               feet.x > block.min.x;
      },
      150);
}

// To the nearest tenth of a tile.
double greatest(auto&& works) {
  int tenths = 300;
  while (tenths > 0 && !works(tenths / 10.0)) --tenths;
  return tenths / 10.0;
}

// The feet, from where they leave the ground until they are level with it again.
std::vector<Vec2> flight_of(const Move& move) {
  Scene scene = stage(rectangle(70, 1, 10, 11), 70);
  move.launch(scene, kEdge);
  std::vector<Vec2> flight;
  const Vec2 origin{scene.position(kPlayer1).x, 1_fx};
  do {
    scene.wait(1);
    flight.push_back(scene.position(kPlayer1) - origin);
  } while (!scene.runner(kPlayer1).body.on_ground() && flight.size() < 200);
  return flight;
}

void print_flights() {
  std::puts(
      "| Move | Rise | Length | Seconds | Highest wall | Widest gap |\n|---|---|---|---|---|---|");
  for (const Move& move : kMoves) {
    const std::vector<Vec2> flight = flight_of(move);
    const double wall = greatest([&](double height) {
      return gets_onto(move, rectangle(kEdge + move.run_up, 1 - height, 40, height), 70);
    });
    const double gap = greatest(
        [&](double width) { return gets_onto(move, rectangle(kEdge + width, 1, 25, 11), kEdge); });
    std::printf("| %s | %.1f | %.1f | %.2f | %.1f | %.1f |\n", move.name,
                -std::ranges::min(flight, {}, &Vec2::y).y.to_double(), flight.back().x.to_double(),
                static_cast<double>(flight.size()) / kTicksPerSecond, wall, gap);
  }
}

void print_lowered_hand() {
  const double wall = greatest([](double height) {
    Picture picture{"......2.", "........"};
    picture.resize(32, "........");
    picture.back() = ".....1..";
    // Runner 2 drops onto the wall, which is at most as high as the picture.
    Scene scene{SceneLayout{.picture = picture,
                            .blocks = {{polygon_of(rectangle(0, 32, 8, 1))},
                                       {polygon_of(rectangle(6, 32 - height, 2, height))}}}};
    scene.hold(kPlayer2, kHand | kDown, 150);
    scene.hold(kPlayer1, kHand | kJump);
    return scene.wait_for(EventKind::Caught, 60);
  });
  std::printf("| Jump to a lowered hand | | | | %.1f | |\n", wall);
}

void print_runs() {
  std::puts(
      "\n| Floor | Tiles a second | Seconds to 95% of that | Tiles to stop |\n|---|---|---|---|");
  for (const auto& [name, letter] :
       {std::pair{"Stone", '#'}, {"Grass", 'g'}, {"Sand", 's'}, {"Ice", 'i'}}) {
    Scene scene{Picture{"1" + std::string(kWidth - 1, '.'), std::string(kWidth, letter)}};
    std::vector<double> speeds;
    scene.watch([&] { speeds.push_back(scene.speed(kPlayer1)); });
    scene.hold(kPlayer1, kRight, 300);
    const double top = speeds.back();
    const auto ticks =
        std::ranges::count_if(speeds, [&](double speed) { return speed < 0.95 * top; }) + 1;
    const double let_go_at = scene.x(kPlayer1);
    scene.hold(kPlayer1, kNothing, 300);
    std::printf("| %s | %.1f | %.2f | %.1f |\n", name, top * kTicksPerSecond,
                static_cast<double>(ticks) / kTicksPerSecond, scene.x(kPlayer1) - let_go_at);
  }
}

void print_tables() {
  print_flights();
  print_lowered_hand();
  print_runs();
}

void print_picture() {
  std::puts(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -8.5 25 10" width="1000" height="400" font-family="serif" font-size=".42">)");
  std::puts(R"(<rect x="-2" y="-8.5" width="25" height="10" fill="#0B1238"/>)");
  for (int x = 0; x <= 22; ++x) {
    std::printf(
        "<path d=\"M%d 0v-8\" stroke=\"#2C428A\" stroke-width=\".02\"/>"
        "<text x=\"%d\" y=\".7\" fill=\"#868ECA\" text-anchor=\"middle\">%d</text>\n",
        x, x, x);
  }
  for (int y = 0; y <= 8; ++y) {
    std::printf(
        "<path d=\"M0 %dh22\" stroke=\"#2C428A\" stroke-width=\".02\"/>"
        "<text x=\"-1.2\" y=\"%.2f\" fill=\"#868ECA\">%d</text>\n",
        -y, 0.15 - y, y);
  }
  std::puts(R"(<rect x="-.375" y="-1.5" width=".75" height="1.5" rx=".2" fill="#3A4486"/>)");
  double legend = -7.5;
  for (const Move& move : kMoves) {
    std::printf("<g fill=\"%s\"><text x=\"17.3\" y=\"%.1f\">%s</text>", move.colour, legend,
                move.name);
    legend += 0.55;
    for (const Vec2 feet : flight_of(move)) {
      std::printf(R"(<circle cx="%.2f" cy="%.2f" r=".06"/>)", feet.x.to_double(),
                  feet.y.to_double());
    }
    std::puts("</g>");
  }
  std::puts("</svg>");
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  const bool draws = argc == 2 && std::string_view{argv[1]} == "--svg";
  if (argc > 1 && !draws) {
    std::fputs("handfast-moves: the only flag is --svg\n", stderr);
    return 2;
  }
  (draws ? handfast::print_picture : handfast::print_tables)();
  return 0;
}
