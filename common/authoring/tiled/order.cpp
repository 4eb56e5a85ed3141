#include "common/authoring/tiled/order.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <utility>

#include "common/authoring/text.hpp"

namespace handfast::tiled {
namespace {

using Kind = Node::Kind;

// All others come between these two lists, by the alphabet.
constexpr auto kFirst = std::to_array<std::string_view>(
    {"name",   "id",    "class",   "type",         "propertytype", "template",    "firstgid",
     "source", "gid",   "version", "tiledversion", "orientation",  "renderorder", "x",
     "y",      "width", "height",  "tilewidth",    "tileheight",   "rotation",    "encoding"});
constexpr auto kLast = std::to_array<std::string_view>(
    {"value", "properties", "polygon", "polyline", "tileset", "tilesets", "tiles", "objectgroup",
     "object", "objects", "layers", "chunks", "data"});

std::pair<std::ptrdiff_t, std::string_view> rank_of(std::string_view name) {
  const auto last = std::ranges::find(kLast, name);
  if (last != kLast.end()) return {std::ssize(kFirst) + 1 + (last - kLast.begin()), {}};
  return {std::ranges::find(kFirst, name) - kFirst.begin(), name};
}

// Two spellings of one name keep their order, because the later one wins. A comment stays before
// the property that it came before.
void sort_properties(std::vector<Node>& children, bool is_json) {
  std::vector<std::pair<std::string, Node>> keyed;
  std::string key = "\xFF";  // after every name, for comments at the end
  for (Node& child : std::views::reverse(children)) {
    if (child.kind == Kind::Element) key = authoring::name_key(child.value("name"));
    if (is_json && !child.name.empty()) key = authoring::name_key(child.name);
    keyed.emplace_back(!is_json && child.is_value() ? std::string{} : key, std::move(child));
  }
  std::ranges::reverse(keyed);
  std::ranges::stable_sort(keyed, {}, &std::pair<std::string, Node>::first);
  children.clear();
  for (auto& entry : keyed) children.push_back(std::move(entry.second));
}

void order(Node& node, bool is_json) {
  for (Node& child : node.children) order(child, is_json);
  const bool has_words = std::ranges::any_of(node.children, [](const Node& child) {
    return child.kind == Kind::Text || child.kind == Kind::CData;
  });
  if (node.name == "properties" && !has_words) {
    sort_properties(node.children, is_json);
    if (is_json) return;
  }
  if (node.kind != Kind::Element) return;
  const auto sorted_end =
      std::stable_partition(node.children.begin(), node.children.end(),
                            [&](const Node& child) { return is_json || child.is_value(); });
  std::stable_sort(node.children.begin(), sorted_end,
                   [](const Node& a, const Node& b) { return rank_of(a.name) < rank_of(b.name); });
}

}  // namespace

void put_in_order(Node& node, Syntax syntax) { order(node, syntax == Syntax::Json); }

}  // namespace handfast::tiled
