#include "common/authoring/edit/legend.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "common/authoring/edit/step.hpp"
#include "common/authoring/text.hpp"

namespace handfast::edit {
namespace {

using authoring::name_key;
using authoring::quote;

// The tileset's rows and columns. The last row has only the first shapes, and then `cancel`.
constexpr auto kRows = std::to_array<std::string_view>({"stone", "grass", "sand", "ice", "thorns"});
constexpr auto kShapes = std::to_array<std::string_view>(
    {"box", "lower_left", "lower_right", "upper_left", "upper_right", "gentle_rise_low",
     "gentle_rise_high", "gentle_fall_high", "gentle_fall_low", "rough", "one_way", "circle",
     "rising_line", "falling_line"});
constexpr std::string_view kShapeCharacters = "#\\/F7abcdR=orf";
constexpr std::string_view kThornCharacters = "^1234";

std::size_t index_in(std::span<const std::string_view> names, std::string_view name,
                     const char* what) {
  const auto found = std::ranges::find(names, name_key(name), name_key);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  refuse(quote(name) + " is not " + what + authoring::nearest_hint(name, names));
}

}  // namespace

Legend::Legend()
    : names_{{'.', "empty"}, {'x', "cancel"}, {'G', "grass"}, {'S', "sand"}, {'I', "ice"}} {
  for (std::size_t i = 0; i < kShapes.size(); ++i) names_[kShapeCharacters[i]] = kShapes[i];
  for (std::size_t i = 0; i < kThornCharacters.size(); ++i) {
    names_[kThornCharacters[i]] = "thorns:" + std::string{kShapes[i]};
  }
}

void Legend::define(std::string_view character, std::string_view tile_name) {
  if (character.size() != 1 || character == "|")
    refuse("a legend takes one ASCII character, other than |");
  static_cast<void>(tile(tile_name));
  names_[character.front()] =
      tile_name.size() == 1 ? names_.at(tile_name.front()) : std::string{tile_name};
}

std::optional<std::uint32_t> Legend::tile(std::string_view word, std::string_view material) const {
  if (word.size() == 1) {
    const auto found = names_.find(word.front());
    if (found == names_.end()) refuse(quote(word) + " is not in the legend");
    word = found->second;
  }
  const std::size_t thorns = kRows.size() - 1;
  if (name_key(word) == "empty") return std::nullopt;
  if (name_key(word) == "cancel") return thorns * kShapes.size() + kThornCharacters.size();
  if (const std::size_t mark = word.find(':'); mark != std::string_view::npos) {
    material = word.substr(0, mark);
    word = word.size() == mark + 2 && names_.contains(word.back()) ? names_.at(word.back())
                                                                   : word.substr(mark + 1);
  } else if (std::ranges::count(kRows, name_key(word)) > 0) {
    material = std::exchange(word, "box");
  }
  const std::size_t row = index_in(kRows, material, "a material");
  const std::span shapes{kShapes.data(), row == thorns ? kThornCharacters.size() : kShapes.size()};
  return row * kShapes.size() + index_in(shapes, word, "a shape of that material");
}

std::string_view shape_in_ramp(Cell cell, Cell size, bool rises) {
  if (size.x != size.y && size.x != 2 * size.y)
    refuse("a ramp is as wide as it is high, or twice as wide");
  const int run = size.x / size.y;
  const int from_foot = rises ? cell.x : size.x - 1 - cell.x;
  const int surface = size.y - 1 - from_foot / run;
  if (cell.y != surface) return cell.y > surface ? "box" : "";
  if (run == 1) return rises ? "lower_right" : "lower_left";
  if (from_foot % 2 == 0) return rises ? "gentle_rise_low" : "gentle_fall_low";
  return rises ? "gentle_rise_high" : "gentle_fall_high";
}

}  // namespace handfast::edit
