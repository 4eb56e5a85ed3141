#pragma once

#include <SDL_ttf.h>

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::ui {

// One line of text as a texture, whose alpha is the letters.
struct Lettering {
  unsigned texture = 0;
  int width = 0;
  int height = 0;
};

// DejaVu Serif, drawn at the size at which it is shown, so that it is sharp on any display.
class Typeface {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Typeface>> load();

  explicit Typeface(Bytes file);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  [[nodiscard]] int width_of(const std::string& text, int pixels);
  // Needs a current OpenGL context.
  [[nodiscard]] Lettering letter(const std::string& text, int pixels);
  // Frees whatever has not been asked for since the last call.
  void sweep();

 private:
  struct Size {
    std::unique_ptr<TTF_Font, void (*)(TTF_Font*)> font{nullptr, TTF_CloseFont};
    bool used = true;
  };

  struct Line {
    Lettering lettering;
    bool used = true;
  };

  TTF_Font* font_at(int pixels);

  Bytes file_;
  std::map<int, Size> sizes_;
  std::map<std::pair<int, std::string>, Line> lines_;
};

}  // namespace handfast::ui
