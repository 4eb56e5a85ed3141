#include <algorithm>
#include <array>
#include <cstddef>
#include <pugixml.hpp>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/node.hpp"

namespace handfast::tiled {
namespace {

using Kind = Node::Kind;

constexpr std::string_view kBlanks = " \t\r\n";

// Tiled's elements in which blanks are never more than layout.
constexpr auto kContainers = std::to_array<std::string_view>(
    {"map", "tileset", "template", "group", "layer", "imagelayer", "objectgroup", "object", "tile",
     "properties", "data", "chunk"});

bool is_blank(std::string_view text) {
  return text.find_first_not_of(kBlanks) == std::string::npos;
}
bool is_words(const Node& node) { return node.kind == Kind::Text || node.kind == Kind::CData; }
bool is_element(const Node& node) { return node.kind == Kind::Element; }

// For an element whose every text is blank.
void drop_layout(Node& element) {
  if (std::ranges::count(kContainers, element.name) > 0 ||
      std::ranges::any_of(element.children, is_element)) {
    std::erase_if(element.children, is_words);
  }
}

std::string markup_of(pugi::xml_node node) {
  const std::string value = node.value();
  if (node.type() == pugi::node_comment) return "<!--" + value + "-->";
  if (node.type() == pugi::node_pi) {
    return std::string{"<?"} + node.name() + (value.empty() ? "" : " ") + value + "?>";
  }
  // pugixml leaves the uses of an entity as text, and writing would then escape them.
  if (value.find("<!ENTITY") != std::string::npos) {
    throw Fault{0, "it declares XML entities, which would not survive"};
  }
  return "<!DOCTYPE " + value + ">";
}

Node convert(pugi::xml_node from, bool keeps_blanks) {
  Node node{Kind::Element, from.name()};
  for (const pugi::xml_attribute attribute : from.attributes()) {
    node.add(attribute.name(), Kind::String).text = attribute.value();
  }
  keeps_blanks = keeps_blanks || node.value("xml:space") == "preserve";
  const bool is_prose = std::any_of(from.begin(), from.end(), [](pugi::xml_node child) {
    return child.type() == pugi::node_cdata ||
           (child.type() == pugi::node_pcdata && !is_blank(child.value()));
  });
  keeps_blanks = keeps_blanks || is_prose;
  for (const pugi::xml_node child : from.children()) {
    switch (child.type()) {
      case pugi::node_element: node.children.push_back(convert(child, keeps_blanks)); break;
      case pugi::node_pcdata: node.add({}, Kind::Text).text = child.value(); break;
      case pugi::node_cdata: node.add({}, Kind::CData).text = child.value(); break;
      default: node.add({}, Kind::Markup).text = markup_of(child);
    }
  }
  if (!keeps_blanks) drop_layout(node);
  return node;
}

class XmlWriter {
 public:
  std::string write(const Node& top) && {
    for (const Node& child : top.children) {
      write_node(child, {});
      out_ += '\n';
    }
    return std::move(out_);
  }

 private:
  struct Within {
    std::size_t depth = 0;
    bool is_verbatim = false;  // among words, where a blank would be another word
    std::string_view width;    // of the nearest chunk, layer or map
    std::string_view encoding;
  };

  void write_escaped(std::string_view text, bool in_attribute) {
    for (const char letter : text) {
      const auto code = static_cast<unsigned char>(letter);
      const bool is_layout = !in_attribute && (letter == '\n' || letter == '\t');
      if (letter == '&') {
        out_ += "&amp;";
      } else if (letter == '<' || letter == '>') {
        out_ += letter == '<' ? "&lt;" : "&gt;";
      } else if (letter == '"' && in_attribute) {
        out_ += "&quot;";
      } else if (code < ' ' && !is_layout) {
        out_ += "&#" + std::to_string(code) + ";";
      } else {
        out_ += letter;
      }
    }
  }

  void write_node(const Node& node, const Within& within) {
    if (is_element(node)) write_element(node, within);
    if (node.kind == Kind::Text) write_escaped(node.text, false);
    if (node.kind == Kind::CData) out_ += "<![CDATA[" + node.text + "]]>";
    if (node.kind == Kind::Markup) out_ += node.text;
  }

  void write_element(const Node& element, const Within& outer) {
    out_ += '<' + element.name;
    std::vector<const Node*> content;
    for (const Node& child : element.children) {
      if (child.is_value()) {
        out_ += ' ' + child.name + "=\"";
        write_escaped(child.text, true);
        out_ += '"';
      } else {
        content.push_back(&child);
      }
    }
    if (content.empty()) {
      out_ += "/>";
      return;
    }
    out_ += '>';
    Within inner = outer;
    ++inner.depth;
    inner.is_verbatim = outer.is_verbatim || element.value("xml:space") == "preserve" ||
                        std::ranges::any_of(element.children, is_words);
    if (!element.value("width").empty()) inner.width = element.value("width");
    const bool is_data = element.name == "data";
    if (element.name != "chunk") inner.encoding = is_data ? element.value("encoding") : "";
    const bool is_cells = content.size() == 1 && content.front()->kind == Kind::Text &&
                          (inner.encoding == "csv" || inner.encoding == "base64");
    if (is_cells) {
      write_cells(content.front()->text, inner);
    } else {
      write_content(content, inner);
    }
    out_ += "</" + element.name + '>';
  }

  void write_cells(std::string_view cells, const Within& within) {
    if (within.encoding == "csv") {
      write_escaped(rows_of_cells(cells, within.width, {}), false);
      return;
    }
    new_line(within.depth);
    write_escaped(trimmed(cells), false);
    new_line(within.depth - 1);
  }

  // Outside a container, blanks round a lone comment would be read back as the element's text.
  void write_content(const std::vector<const Node*>& content, const Within& within) {
    const bool has_elements =
        std::ranges::any_of(content, [](const Node* child) { return is_element(*child); });
    const bool is_laid_out = has_elements && !within.is_verbatim;
    for (const Node* child : content) {
      if (is_laid_out) new_line(within.depth);
      write_node(*child, within);
    }
    if (is_laid_out) new_line(within.depth - 1);
  }

  void new_line(std::size_t depth) { out_.append("\n").append(depth, ' '); }

  std::string out_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
};

}  // namespace

Node parse_xml_nodes(std::string_view text) {
  // As a fragment, so that what stands beside the root is seen and not silently dropped.
  constexpr unsigned kEverything = pugi::parse_default | pugi::parse_comments | pugi::parse_pi |
                                   pugi::parse_doctype | pugi::parse_ws_pcdata |
                                   pugi::parse_fragment;
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size(), kEverything); !parsed) {
    throw Fault{0, std::string{"broken XML: "} + parsed.description()};
  }
  const auto is_root = [](pugi::xml_node node) { return node.type() == pugi::node_element; };
  if (std::count_if(document.begin(), document.end(), is_root) != 1) {
    throw Fault{0, "broken XML: it must have one root element"};
  }
  Node top = convert(document.root(), false);
  if (std::ranges::any_of(top.children, is_words)) {
    throw Fault{0, "broken XML: there is text outside its root element"};
  }
  return top;
}

std::string xml_text(const Node& top) { return XmlWriter{}.write(top); }

}  // namespace handfast::tiled
