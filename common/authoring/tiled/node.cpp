#include "common/authoring/tiled/node.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>

#include "common/authoring/text.hpp"

namespace handfast::tiled {
namespace {

auto* last_named(auto& nodes, std::string_view name) {
  const auto found = std::find_if(nodes.rbegin(), nodes.rend(),
                                  [&](const Node& node) { return node.name == name; });
  return found == nodes.rend() ? nullptr : &*found;
}

// In XML, an element may have the name of an attribute.
auto* last_value(auto& nodes, std::string_view name) {
  const auto found = std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) {
    return node.is_value() && node.name == name;
  });
  return found == nodes.rend() ? nullptr : &*found;
}

}  // namespace

const Node* Node::find(std::string_view child_name) const {
  return last_named(children, child_name);
}

Node* Node::find(std::string_view child_name) { return last_named(children, child_name); }

std::string_view Node::value(std::string_view value_name) const {
  const Node* found = last_value(children, value_name);
  return found == nullptr ? std::string_view{} : found->text;
}

void Node::set(std::string_view value_name, std::string_view value_text, Kind as) {
  Node* found = last_value(children, value_name);
  Node& target = found == nullptr ? add(value_name) : *found;
  target.kind = as;
  target.text = value_text;
}

void Node::set(std::string_view value_name, double number) {
  std::array<char, 512> digits{};
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
  set(value_name, {digits.data(), written.ptr}, Kind::Literal);
}

Node& Node::add(std::string_view child_name, Kind as) {
  children.push_back({as, std::string{child_name}});
  return children.back();
}

std::string rows_of_cells(std::string_view cells, std::string_view width, std::string_view indent) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  const double columns = authoring::parse_number(width).value_or(0);
  std::string rows;
  double column = 0;
  for (std::size_t start = cells.find_first_not_of(kSeparators); start < cells.size();) {
    const std::size_t end = std::min(cells.find_first_of(kSeparators, start), cells.size());
    if (!rows.empty()) rows += ',';
    if (column == 0) rows.append("\n").append(indent);
    rows += cells.substr(start, end - start);
    if (++column == columns) column = 0;
    start = cells.find_first_not_of(kSeparators, end);
  }
  return rows + '\n';
}

}  // namespace handfast::tiled
