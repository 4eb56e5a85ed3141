#include "client/ui/story/credits.hpp"

#include <algorithm>
#include <array>

#include "client/ui/story/tally.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::ui {
namespace {

struct Credit {
  const char* heading;
  const char* words;
};

constexpr std::array<Credit, 6> kCredits{{
    {"The game, its streets, pictures and music", "The Handfast project"},
    {"After", "the white city of Zobeide, in Invisible Cities"},
    {"Window, picture and letters",
     "SDL, SDL_ttf, libepoxy, GLM, libpng, libjpeg-turbo, stb, Dear ImGui, DejaVu fonts"},
    {"Sound", "Ogg Vorbis, libsamplerate"},
    {"The link between you", "ENet, libsodium, FlatBuffers, MiniUPnP, CivetWeb, prometheus-cpp"},
    {"Maps, saves and settings",
     "Tiled, pugixml, JSON for Modern C++, zlib, Zstandard, xxHash, SQLite, toml++, CLI11, "
     "spdlog, tl::expected"},
}};

}  // namespace

void draw_credits(Canvas& canvas, Rect room, Micros age) {
  const float width = std::min(room.width, 540.F);
  const float size = std::min(20.F, width / 23);
  const float gap = 1.1F * size;
  TextStyle heading{0.78F * size, kLamp, Align::Centre};
  TextStyle words{size, kCream, Align::Centre};
  constexpr float kTitleHeight = 104;
  float height = kTitleHeight;
  for (const Credit& credit : kCredits) {
    height += paragraph_height(canvas, credit.heading, width, heading) +
              paragraph_height(canvas, credit.words, width, words) + gap;
  }

  Point at{room.middle().x, room.y + std::max(0.F, room.height - height) / 2};
  float seconds = static_cast<float>(age) / kMicrosPerSecond;
  const auto strength = [&] { return std::clamp(1.5F * seconds, 0.F, 1.F); };
  canvas.text({at.x, at.y + 30}, "Handfast",
              {2.6F * size, kCream.faded(strength()), Align::Centre});
  draw_flourish(canvas, {at.x, at.y + 76}, 0.5F * width * strength(), strength());
  at.y += kTitleHeight;
  for (const Credit& credit : kCredits) {
    seconds -= 0.4F;
    heading.colour.alpha = words.colour.alpha = strength();
    at.y += draw_paragraph(canvas, at, credit.heading, width, heading);
    at.y += draw_paragraph(canvas, at, credit.words, width, words) + gap;
  }
}

}  // namespace handfast::ui
