#include "client/ui/typeface.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "common/os/files.hpp"
#include "common/os/folders.hpp"

namespace handfast::ui {
namespace {

constexpr std::size_t kMaxFontBytes = std::size_t{64} << 20U;

// Where Debian, Fedora, Arch and others put them.
constexpr std::array kFontFolders{
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-serif-fonts",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/truetype",
};

Result<Bytes> read_main_font() {
  if (const char* chosen = std::getenv("HANDFAST_FONT")) {
    return os::read_file(chosen, kMaxFontBytes);
  }
  if (auto file = find_font("DejaVuSerif.ttf")) return std::move(*file);
  return fail("DejaVu Serif is not installed; install fonts-dejavu-core, or set HANDFAST_FONT");
}

int count_missing(TTF_Font* font, const std::string& text) {
  const std::unique_ptr<Uint32[], void (*)(void*)> letters{
      reinterpret_cast<Uint32*>(
          SDL_iconv_string(SDL_BYTEORDER == SDL_LIL_ENDIAN ? "UTF-32LE" : "UTF-32BE", "UTF-8",
                           text.c_str(), text.size() + 1)),
      SDL_free};
  int missing = 0;
  for (std::size_t at = 0; letters && letters[at] != 0; ++at) {
    if (TTF_GlyphIsProvided32(font, letters[at]) == 0) ++missing;
  }
  return missing;
}

}  // namespace

std::optional<Bytes> find_font(const char* name) {
  // The tarball brings its own.
  if (const auto assets = os::assets_folder()) {
    if (auto file = os::read_file(*assets / "fonts" / name, kMaxFontBytes)) return std::move(*file);
  }
  for (const std::filesystem::path folder : kFontFolders) {
    if (auto file = os::read_file(folder / name, kMaxFontBytes)) return std::move(*file);
  }
  return std::nullopt;
}

Result<std::unique_ptr<Typeface>> Typeface::load() {
  auto file = read_main_font();
  if (!file) return fail(file.error());
  std::vector<Bytes> files;
  files.push_back(std::move(*file));
  if (auto spare = find_font("DejaVuSans.ttf")) files.push_back(std::move(*spare));

  auto typeface = std::make_unique<Typeface>(std::move(files));
  constexpr int kTrialSize = 16;
  if (typeface->font_at(0, kTrialSize) == nullptr) {
    return fail(std::string{"cannot use the font: "} + TTF_GetError());
  }
  return typeface;
}

Typeface::Typeface(std::vector<Bytes> files) : files_{std::move(files)} { TTF_Init(); }

Typeface::~Typeface() {
  sizes_.clear();
  TTF_Quit();
}

int Typeface::width_of(const std::string& text, int pixels) {
  const auto [measure, is_new] = measures_.try_emplace({pixels, text});
  measure->second.used = true;
  if (is_new) TTF_SizeUTF8(font_for(text, pixels), text.c_str(), &measure->second.width, nullptr);
  return measure->second.width;
}

Surface Typeface::letter(const std::string& text, int pixels) {
  // Its palette runs evenly from the one colour to the other, so each index is a coverage.
  return {TTF_RenderUTF8_Shaded(font_for(text, pixels), text.c_str(), {255, 255, 255, 255},
                                {0, 0, 0, 255}),
          SDL_FreeSurface};
}

void Typeface::sweep() {
  const auto sweep_one = [](auto& cache) {
    std::erase_if(cache, [](const auto& entry) { return !entry.second.used; });
    for (auto& entry : cache) entry.second.used = false;
  };
  sweep_one(sizes_);
  sweep_one(measures_);
}

TTF_Font* Typeface::font_at(std::size_t file, int pixels) {
  Size& size = sizes_[{file, pixels}];
  size.used = true;
  if (!size.font) {
    SDL_RWops* reader =
        SDL_RWFromConstMem(files_[file].data(), static_cast<int>(files_[file].size()));
    size.font.reset(TTF_OpenFontRW(reader, 1, pixels));
    if (size.font) TTF_SetFontHinting(size.font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
  }
  return size.font.get();
}

TTF_Font* Typeface::font_for(const std::string& text, int pixels) {
  TTF_Font* best = font_at(0, pixels);
  int missing = best != nullptr ? count_missing(best, text) : 0;
  for (std::size_t file = 1; missing > 0 && file < files_.size(); ++file) {
    TTF_Font* spare = font_at(file, pixels);
    const int lacks = spare != nullptr ? count_missing(spare, text) : missing;
    if (lacks >= missing) continue;
    best = spare;
    missing = lacks;
  }
  return best;
}

}  // namespace handfast::ui
