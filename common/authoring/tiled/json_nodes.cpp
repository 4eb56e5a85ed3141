#include <algorithm>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/tiled/node.hpp"

namespace handfast::tiled {
namespace {

using Json = nlohmann::json;
using Kind = Node::Kind;
using std::to_string;

// Takes nlohmann's events. Its own tree would lose lines, order, repeats and numbers' spelling.
class JsonBuilder {
 public:
  explicit JsonBuilder(std::string_view text) : text_{text} {}

  Node build() && {
    Json::sax_parse(text_, this);
    return std::move(top_.children.front());
  }

  bool null() { return add(Kind::Literal, "null"); }
  bool boolean(bool value) { return add(Kind::Literal, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Kind::Literal, to_string(value)); }
  bool number_float(double /*value*/, const std::string& written) {
    return add(Kind::Literal, written);
  }
  bool string(std::string& value) { return add(Kind::String, std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool number_unsigned(std::uint64_t value) {
    Node& parent = *open_.back();
    if (parent.kind != Kind::Cells) return add(Kind::Literal, to_string(value));
    parent.text.append(to_string(value)).append(",");
    return true;
  }

  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Kind::Element); }
  bool start_array(std::size_t /*size*/) {
    const auto is_custom = [](const Node* node) { return node->name == "properties"; };
    return open(key_ == "data" && std::ranges::none_of(open_, is_custom) ? Kind::Cells
                                                                         : Kind::List);
  }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                const Json::exception& /*error*/) const {
    const std::string_view read = text_.substr(0, position - 1);
    throw Fault{static_cast<int>(std::ranges::count(read, '\n')) + 1,
                "broken JSON at column " + to_string(read.size() - read.rfind('\n'))};
  }

 private:
  bool add(Kind kind, std::string text) {
    Node& parent = *open_.back();
    if (parent.kind == Kind::Cells) {
      parent.kind = Kind::List;
      const std::string cells = std::exchange(parent.text, {});
      for (const std::string_view cell : authoring::split(cells, ",")) {
        add(Kind::Literal, std::string{cell});
      }
    }
    if (++values_ > kMaxValuesPerFile) {
      throw PastLimit{line_, "it has more than " + to_string(kMaxValuesPerFile) + " values"};
    }
    parent.children.push_back({kind, std::exchange(key_, {}), std::move(text)});
    return true;
  }

  bool open(Kind kind) {
    pass_bracket();
    if (std::ssize(open_) > kMaxNesting) {
      throw PastLimit{line_, "it is nested more than " + to_string(kMaxNesting) + " deep"};
    }
    if (++elements_ > kMaxElementsPerFile) {
      throw PastLimit{line_, "it has more than " + to_string(kMaxElementsPerFile) + " elements"};
    }
    add(kind, {});
    open_.push_back(&open_.back()->children.back());
    open_.back()->line = line_;
    return true;
  }

  // The events carry no position, but the nth opening is at the nth bracket outside a string.
  void pass_bracket() {
    for (bool in_string = false; scanned_ < text_.size();) {
      const char letter = text_[scanned_++];
      if (letter == '\n') ++line_;
      if (letter == '\\') ++scanned_;
      if (letter == '"') in_string = !in_string;
      if (!in_string && (letter == '{' || letter == '[')) return;
    }
  }

  std::string_view text_;
  Node top_;
  std::vector<Node*> open_{&top_};
  std::string key_;
  std::size_t scanned_ = 0;
  int line_ = 1;
  std::size_t elements_ = 0;
  std::size_t values_ = 0;
};

std::string in_quotes(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Such as a point or a property.
bool fits_one_line(const Node& node) {
  constexpr std::size_t kMostMembers = 4;
  return (node.kind == Kind::List || node.children.size() <= kMostMembers) &&
         std::ranges::all_of(node.children, &Node::is_value);
}

void write(std::string& out, const Node& node, std::string_view width, std::size_t depth) {
  if (node.is_value()) {
    out += node.kind == Kind::String ? in_quotes(node.text) : node.text;
    return;
  }
  const bool is_object = node.kind == Kind::Element;
  const bool is_short = fits_one_line(node);
  const std::string indent(depth + 1, ' ');
  const std::string_view own_width = node.value("width");
  out += is_object ? '{' : '[';
  if (!node.text.empty()) out.append(rows_of_cells(node.text, width, indent)).append(depth, ' ');
  for (const Node& child : node.children) {
    if (&child != node.children.data()) out += is_short ? ", " : ",";
    if (!is_short) out.append("\n").append(indent);
    if (is_object) out.append(in_quotes(child.name)).append(": ");
    write(out, child, own_width, depth + 1);
  }
  if (!is_short) out.append("\n").append(depth, ' ');
  out += is_object ? '}' : ']';
}

}  // namespace

Node parse_json_nodes(std::string_view text) { return JsonBuilder{text}.build(); }

std::string json_text(const Node& root) {
  std::string out;
  write(out, root, {}, 0);
  return out + '\n';
}

}  // namespace handfast::tiled
