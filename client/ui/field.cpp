#include "client/ui/field.hpp"

#include <SDL_clipboard.h>

#include "common/base/text.hpp"
#include "common/base/utf8.hpp"
#include "common/net/text.hpp"

namespace handfast::ui {

void Field::type(std::string_view letters) const {
  std::string typed;
  // What is copied from a chat often comes with line ends.
  for (const char letter : letters.substr(0, 2 * max_bytes)) {
    const bool is_blank = static_cast<unsigned char>(letter) <= ' ';
    if (!is_blank || (allows_spaces && letter != '\r')) typed += is_blank ? ' ' : letter;
  }
  *text += printable(typed);
  while (text->size() > max_bytes) erase();
}

void Field::erase() const { drop_last_letter(*text); }

void Field::paste() const {
  char* clipboard = SDL_GetClipboardText();
  const std::string_view copied = trimmed(clipboard);
  if (!allows_spaces && !copied.empty()) text->clear();
  type(copied);
  SDL_free(clipboard);
}

}  // namespace handfast::ui
