#include "common/authoring/edit/words.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

using authoring::parse_number;
using authoring::quote;

bool starts_blank(std::string_view text) {
  return text.starts_with(' ') || text.starts_with('\t') || text.starts_with("\u00A0");
}

Point pair_from(std::string_view word, std::string_view marks, std::string_view what) {
  const std::size_t mark = word.find_first_of(marks);
  if (mark == std::string_view::npos) refuse(quote(word) + " is not " + std::string{what});
  return {number_from(word.substr(0, mark), what), number_from(word.substr(mark + 1), what)};
}

Point size_from(std::string_view word) { return pair_from(word, "xX", "a size, such as 4x3"); }

int whole_from(double number) {
  if (number != std::floor(number))
    refuse(authoring::number_text(number) + " is not a whole number");
  return static_cast<int>(number);
}

std::string point_text(Point point, char mark = ',') {
  return exact_text(point.x) + mark + exact_text(point.y);
}

}  // namespace

std::string_view Words::peek() const {
  std::size_t end = 0;
  while (more() && end < rest_.size() && !starts_blank(rest_.substr(end))) ++end;
  return rest_.substr(0, end);
}

bool Words::take(std::string_view word) {
  if (!more() || authoring::name_key(peek()) != authoring::name_key(word)) return false;
  rest_ = trimmed(rest_.substr(peek().size()));
  return true;
}

std::string Words::word(std::string_view what) {
  if (!more()) refuse(std::string{what} + " is missing");
  return symbol(what);
}

std::string Words::symbol(std::string_view what) {
  if (rest_.empty()) refuse(std::string{what} + " is missing");
  std::string text;
  bool is_quoted = false;
  for (; !rest_.empty() && (is_quoted || !starts_blank(rest_)); rest_.remove_prefix(1)) {
    if (rest_.front() == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted && rest_.front() == '\\' && rest_.size() > 1) {
      rest_.remove_prefix(1);
      text += rest_.front() == 'n' ? '\n' : rest_.front();
    } else {
      text += rest_.front();
    }
  }
  if (is_quoted) refuse("a quote is not closed");
  rest_ = trimmed(rest_);
  return text;
}

double Words::number(std::string_view what) { return number_from(word(what), what); }
int Words::whole(std::string_view what) { return whole_from(number(what)); }

Cell Words::cell() {
  const Point point = point_from(word("a place"));
  return {whole_from(point.x), whole_from(point.y)};
}

Cell Words::size() {
  const Point extent = size_from(word("a size"));
  if (extent.x < 0 || extent.y < 0) refuse("a size cannot be negative");
  return {whole_from(extent.x), whole_from(extent.y)};
}

Settings Words::settings() {
  Settings all;
  while (more()) {
    const std::string text = word({});
    const std::size_t mark = text.find('=');
    if (mark == std::string::npos) refuse(quote(text) + " is not of the form property=value");
    all.emplace_back(text.substr(0, mark), text.substr(mark + 1));
  }
  return all;
}

void Words::finish() const {
  if (more()) refuse(quote(peek()) + " is one word too many");
}

Lines::Lines(std::string_view text) : rest_{tiled::without_byte_order_mark(text)} {}

void Lines::check_header(std::string_view format, int version) {
  auto words = next();
  if (!words || !words->take(format)) {
    refuse("it must begin with '" + std::string{format} + " " + std::to_string(version) + "'");
  }
  if (const int found = words->whole("a version"); found != version) {
    refuse("it is of version " + std::to_string(found) + ", and this program reads version " +
           std::to_string(version));
  }
  words->finish();
}

std::optional<std::string_view> Lines::raw() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  if (line.find('\0') != std::string_view::npos) refuse("it has a zero byte, so is not UTF-8 text");
  return line;
}

std::optional<Words> Lines::next() {
  while (const auto line = raw()) {
    if (const Words words{*line}; words.more()) return words;
  }
  return std::nullopt;
}

double number_from(std::string_view text, std::string_view what) {
  const auto number = parse_number(text);
  if (!number) refuse(quote(text) + " is not a number, in " + std::string{what});
  if (std::abs(*number) > kMaxPlanCoordinate) refuse(quote(text) + " is too large");
  return *number;
}

Point point_from(std::string_view word) { return pair_from(word, ",", "a place, such as 12,8"); }

bool is_point(std::string_view word) {
  const std::size_t mark = word.find(',');
  return mark != std::string_view::npos && parse_number(word.substr(0, mark));
}

bool is_size(std::string_view word) {
  const std::size_t mark = word.find_first_of("xX");
  return mark != std::string_view::npos && parse_number(word.substr(0, mark)) &&
         parse_number(word.substr(mark + 1));
}

Figure read_figure(Words& words, const PointReader& read_point) {
  const bool stands = words.take("on");
  std::vector<Point> points{read_point(words.word("a place"))};
  if (stands || is_size(words.peek())) {
    Figure box = Figure::box(points.front(), size_from(words.word("a size")));
    if (stands) box.at.y -= box.size.y;
    if (words.take("ellipse")) box.shape = Shape::Ellipse;
    if (words.take("capsule")) box.shape = Shape::Capsule;
    if (words.take("turned")) box.rotation = words.number("an angle");
    return box;
  }
  while (is_point(words.peek())) points.push_back(read_point(words.word({})));
  if (points.size() == 1) return Figure::dot(points.front());
  return Figure::line(std::move(points), words.take("loop"));
}

std::string figure_text(const Figure& figure) {
  std::string text = point_text(figure.at);
  for (std::size_t i = 1; i < figure.points.size(); ++i) text += " " + point_text(figure.points[i]);
  if (figure.shape == Shape::Polygon && figure.points.size() > 1) text += " loop";
  if (figure.has_points() || figure.shape == Shape::Dot) return text;
  text += " " + point_text(figure.size, 'x');
  if (figure.shape == Shape::Ellipse) text += " ellipse";
  if (figure.shape == Shape::Capsule) text += " capsule";
  if (figure.rotation != 0) text += " turned " + exact_text(figure.rotation);
  return text;
}

std::string word_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') quoted += '\\';
    if (letter != '\r') quoted += letter == '\n' ? 'n' : letter;
  }
  return quoted + '"';
}

}  // namespace handfast::edit
