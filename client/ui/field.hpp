#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace handfast::ui {

// A line to type in. Whatever is put in it, it holds only printable UTF-8.
struct Field {
  std::string* text = nullptr;  // the page's owner keeps it
  std::size_t max_bytes = 0;
  bool allows_spaces = true;
  std::string example;     // shown faintly while it is empty
  bool is_hidden = false;  // shown as dots

  void type(std::string_view letters) const;
  void erase() const;
  // A field without spaces holds one thing, such as an address, which the clipboard replaces.
  void paste() const;
};

}  // namespace handfast::ui
