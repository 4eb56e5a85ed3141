#pragma once

#include <SDL_ttf.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::ui {

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

// A file of the packaged fonts, such as "DejaVuSans.ttf".
[[nodiscard]] std::optional<Bytes> find_font(const char* name);

// DejaVu Serif, drawn at the size at which it is shown, so that it is sharp on any display. A line
// with a letter that it lacks is set in DejaVu Sans, which has more alphabets.
class Typeface {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Typeface>> load();

  // The fonts in order of preference.
  explicit Typeface(std::vector<Bytes> files);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  [[nodiscard]] int width_of(const std::string& text, int pixels);
  // One byte a pixel, which is how much of it the letters cover. Null for a line with no width.
  [[nodiscard]] Surface letter(const std::string& text, int pixels);
  // Frees whatever has not been asked for since the last call.
  void sweep();

 private:
  struct Size {
    std::unique_ptr<TTF_Font, void (*)(TTF_Font*)> font{nullptr, TTF_CloseFont};
    bool used = true;
  };

  struct Measure {
    int width = 0;
    bool used = true;
  };

  TTF_Font* font_at(std::size_t file, int pixels);
  TTF_Font* font_for(const std::string& text, int pixels);

  std::vector<Bytes> files_;
  std::map<std::pair<std::size_t, int>, Size> sizes_;
  std::map<std::pair<int, std::string>, Measure> measures_;
};

}  // namespace handfast::ui
