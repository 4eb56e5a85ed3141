#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/authoring/edit/figure.hpp"
#include "common/authoring/edit/grid.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/base/text.hpp"

// What scripts and palettes are made of: lines of words. Whatever reads them may refuse.

namespace handfast::edit {

// The words of one line. Blanks part them except inside quotes, and a # begins a comment.
class Words {
 public:
  explicit Words(std::string_view line) : rest_{trimmed(line)} {}

  [[nodiscard]] bool more() const { return !rest_.empty() && rest_.front() != '#'; }
  // As it is written, or empty at the end.
  [[nodiscard]] std::string_view peek() const;
  // Takes the next word if it is that one.
  bool take(std::string_view word);
  // `what` is for the refusal if there is none, such as "a name".
  std::string word(std::string_view what);
  // The same, but a # is a word too.
  std::string symbol(std::string_view what);
  double number(std::string_view what);
  int whole(std::string_view what);
  Cell cell();
  // WxH, in whole tiles.
  Cell size();
  // All that is left, each as NAME=VALUE.
  Settings settings();
  void finish() const;

 private:
  std::string_view rest_;
};

// The lines of a text that begins with "FORMAT VERSION".
class Lines {
 public:
  explicit Lines(std::string_view text);

  void check_header(std::string_view format, int version);
  // As it is written, less its end. Nothing after the last.
  std::optional<std::string_view> raw();
  // The next that has a word.
  std::optional<Words> next();
  // That of the last one taken.
  [[nodiscard]] int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

double number_from(std::string_view text, std::string_view what);
// X,Y
Point point_from(std::string_view word);
bool is_point(std::string_view word);
bool is_size(std::string_view word);

using PointReader = std::function<Point(std::string_view word)>;
// "X,Y", "[on] X,Y WxH [ellipse|capsule] [turned DEGREES]" or "X,Y X,Y... [loop]".
Figure read_figure(Words& words, const PointReader& read_point = point_from);

// These read back as they were.
std::string figure_text(const Figure& figure);
std::string word_text(std::string_view text);

}  // namespace handfast::edit
