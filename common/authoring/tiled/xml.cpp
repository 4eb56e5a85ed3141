#include <algorithm>
#include <pugixml.hpp>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/limits.hpp"

namespace handfast::tiled {
namespace {

bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

class XmlReader {
 public:
  explicit XmlReader(std::string_view text) : text_{text} {}

  Element read() {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text_.data(), text_.size(),
                                             pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (parsed.status == pugi::status_no_document_element) {
      throw Fault{0, "it is not XML, and does not begin with '{' as JSON does"};
    }
    if (!parsed) {
      throw Fault{line_at(parsed.offset), std::string{"broken XML: "} + parsed.description()};
    }
    return convert(document.document_element(), 0);
  }

 private:
  // Offsets only ever rise, so the text is scanned once.
  int line_at(std::ptrdiff_t offset) {
    const std::size_t end = std::clamp(static_cast<std::size_t>(offset), scanned_, text_.size());
    line_ += static_cast<int>(std::ranges::count(text_.substr(scanned_, end - scanned_), '\n'));
    scanned_ = end;
    return line_;
  }

  Element convert(pugi::xml_node node, int depth) {
    Element element{.tag = node.name(), .line = line_at(node.offset_debug())};
    if (depth > kMaxNesting) {
      throw PastLimit{line_, "it is nested more than " + std::to_string(kMaxNesting) + " deep"};
    }
    if (++count_ > kMaxElementsPerFile) {
      throw PastLimit{line_,
                      "it has more than " + std::to_string(kMaxElementsPerFile) + " elements"};
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (!element.attributes.emplace(attribute.name(), attribute.value()).second) {
        throw Fault{line_, "broken XML: " + authoring::quote(attribute.name()) + " is repeated"};
      }
    }
    const bool holds_cells = element.tag == "data" || element.tag == "chunk";
    for (const pugi::xml_node child : node.children()) {
      if (!is_element(child)) {
        element.text += child.value();
      } else if (holds_cells && std::string_view{child.name()} == "tile") {
        element.text.append(child.attribute("gid").as_string("0")).append(",");
        if (!child.find_child(is_element).empty()) convert(child, depth + 1);  // for its limits
      } else {
        element.children.push_back(convert(child, depth + 1));
      }
    }
    return element;
  }

  std::string_view text_;
  std::size_t scanned_ = 0;
  int line_ = 1;
  std::size_t count_ = 0;
};

}  // namespace

Element parse_xml(std::string_view text) { return XmlReader{text}.read(); }

}  // namespace handfast::tiled
