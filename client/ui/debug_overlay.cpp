#include <iomanip>
#include <sstream>
#include <utility>
#include <vector>

#include "client/ui/hud.hpp"

namespace handfast::ui {
namespace {

std::string measure(double value, int decimals, const char* unit) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value << unit;
  return text.str();
}

}  // namespace

void draw_debug_overlay(Canvas& canvas, const Session& session, double frames_per_second) {
  std::vector<std::pair<std::string, std::string>> rows{
      {"Frames", measure(frames_per_second, 0, " a second")}};
  if (session.world()) rows.emplace_back("Tick", std::to_string(session.current().tick));
  if (const auto link = session.link_quality()) {
    rows.emplace_back("Round trip", measure(link->round_trip_ms, 0, " ms"));
    rows.emplace_back("Jitter", measure(link->jitter_ms, 0, " ms"));
    rows.emplace_back("Loss", measure(link->loss * 100, 1, "%"));
    rows.emplace_back("Margin", measure(link->margin_ticks, 1, " ticks"));
    rows.emplace_back("Corrections", std::to_string(link->corrections));
    rows.emplace_back("The last one", measure(link->last_correction_tiles, 2, " tiles"));
  } else {
    rows.emplace_back("Link", "none");
  }

  constexpr float kPitch = 20;
  const Rect plate{16, 84, 226, kPitch * static_cast<float>(rows.size() + 1)};
  canvas.box(plate, {.fill = kInk.faded(0.85F), .radius = 10});
  float y = plate.y;
  for (const auto& [name, value] : rows) {
    y += kPitch;
    canvas.text({plate.x + 14, y}, name, {14, kMist});
    canvas.text({plate.x + plate.width - 14, y}, value, {14, kCream, Align::Right});
  }
}

}  // namespace handfast::ui
