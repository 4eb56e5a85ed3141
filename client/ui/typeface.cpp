#include "client/ui/typeface.hpp"

#include <epoxy/gl.h>

#include <array>
#include <cstdlib>

#include "common/os/files.hpp"

namespace handfast::ui {
namespace {

constexpr std::size_t kMaxFontBytes = std::size_t{64} << 20U;

// Where Debian, Fedora, Arch and others put it.
constexpr std::array kFontPaths{
    "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf",
    "/usr/share/fonts/dejavu-serif-fonts/DejaVuSerif.ttf",
    "/usr/share/fonts/TTF/DejaVuSerif.ttf",
    "/usr/share/fonts/dejavu/DejaVuSerif.ttf",
    "/usr/share/fonts/truetype/DejaVuSerif.ttf",
};

Result<Bytes> read_font() {
  if (const char* chosen = std::getenv("HANDFAST_FONT")) {
    return os::read_file(chosen, kMaxFontBytes);
  }
  for (const char* path : kFontPaths) {
    if (auto file = os::read_file(path, kMaxFontBytes)) return file;
  }
  return fail("DejaVu Serif is not installed; install fonts-dejavu-core, or set HANDFAST_FONT");
}

Lettering upload(const SDL_Surface& surface) {
  Lettering lettering{.width = surface.w, .height = surface.h};
  glGenTextures(1, &lettering.texture);
  glBindTexture(GL_TEXTURE_2D, lettering.texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, surface.pitch / surface.format->BytesPerPixel);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface.w, surface.h, 0, GL_BGRA,
               GL_UNSIGNED_INT_8_8_8_8_REV, surface.pixels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return lettering;
}

}  // namespace

Result<std::unique_ptr<Typeface>> Typeface::load() {
  auto file = read_font();
  if (!file) return fail(file.error());
  auto typeface = std::make_unique<Typeface>(std::move(*file));
  constexpr int kTrialSize = 16;
  if (typeface->font_at(kTrialSize) == nullptr) {
    return fail(std::string{"cannot use the font: "} + TTF_GetError());
  }
  return typeface;
}

Typeface::Typeface(Bytes file) : file_{std::move(file)} { TTF_Init(); }

Typeface::~Typeface() {
  for (const auto& entry : lines_) glDeleteTextures(1, &entry.second.lettering.texture);
  sizes_.clear();
  TTF_Quit();
}

int Typeface::width_of(const std::string& text, int pixels) {
  int width = 0;
  TTF_SizeUTF8(font_at(pixels), text.c_str(), &width, nullptr);
  return width;
}

Lettering Typeface::letter(const std::string& text, int pixels) {
  TTF_Font* font = font_at(pixels);
  const auto [line, is_new] = lines_.try_emplace({pixels, text});
  line->second.used = true;
  if (!is_new) return line->second.lettering;

  if (SDL_Surface* surface = TTF_RenderUTF8_Blended(font, text.c_str(), {255, 255, 255, 255})) {
    line->second.lettering = upload(*surface);
    SDL_FreeSurface(surface);
  }
  return line->second.lettering;
}

void Typeface::sweep() {
  for (const auto& entry : lines_) {
    if (!entry.second.used) glDeleteTextures(1, &entry.second.lettering.texture);
  }
  const auto is_unused = [](const auto& entry) { return !entry.second.used; };
  std::erase_if(lines_, is_unused);
  std::erase_if(sizes_, is_unused);
  for (auto& entry : lines_) entry.second.used = false;
  for (auto& entry : sizes_) entry.second.used = false;
}

TTF_Font* Typeface::font_at(int pixels) {
  Size& size = sizes_[pixels];
  size.used = true;
  if (!size.font) {
    SDL_RWops* reader = SDL_RWFromConstMem(file_.data(), static_cast<int>(file_.size()));
    size.font.reset(TTF_OpenFontRW(reader, 1, pixels));
    if (size.font) TTF_SetFontHinting(size.font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
  }
  return size.font.get();
}

}  // namespace handfast::ui
