#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "client/ui/typeface.hpp"

namespace handfast::ui {

// Where a line lies in the atlas, in pixels.
struct Lettering {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// The lines of text that have been shown, in rows on one texture. Its OpenGL context must be
// current for all of its life.
class LineAtlas {
 public:
  LineAtlas();
  LineAtlas(const LineAtlas&) = delete;
  LineAtlas& operator=(const LineAtlas&) = delete;
  ~LineAtlas();

  // Nothing if it is full: draw what refers to it, clear it and ask again.
  [[nodiscard]] std::optional<Lettering> find(Typeface& typeface, const std::string& text,
                                              int pixels);
  void clear();

  [[nodiscard]] unsigned texture() const { return texture_; }

 private:
  unsigned texture_ = 0;
  std::map<std::pair<int, std::string>, Lettering> lines_;
  Lettering row_;  // the part of the lowest row that is taken
};

}  // namespace handfast::ui
