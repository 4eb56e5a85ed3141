#include "client/ui/menu.hpp"

#include <SDL_clipboard.h>

#include <algorithm>

#include "client/ui/utf8.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::ui {
namespace {

constexpr float kLeft = 56;
constexpr float kColumn = 420;
constexpr float kItemPitch = 46;
constexpr float kFieldHeight = 44;
constexpr float kGap = 18;
constexpr float kFooter = 112;  // for the chosen item's detail, and the keys
constexpr float kWashWidth = 680;
constexpr float kWashAbove = 70;

}  // namespace

MenuAction Menu::handle(const SDL_Event& event, Point window) {
  const auto share = [&](int x, int y) {
    return Point{static_cast<float>(x) / window.x, static_cast<float>(y) / window.y};
  };
  const bool is_jump =
      (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_SPACE) ||
      (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_A);
  if (is_jump && page_.interrupts_play) return {};
  switch (event.type) {
    case SDL_MOUSEMOTION: point_at(share(event.motion.x, event.motion.y)); return {};
    case SDL_MOUSEBUTTONDOWN:
      if (event.button.button != SDL_BUTTON_LEFT) return {};
      return point_at(share(event.button.x, event.button.y)) ? page_.items[chosen_].action
                                                             : MenuAction{};
    case SDL_TEXTINPUT: type(event.text.text); return {};
    case SDL_KEYDOWN:
      for (const MenuItem& item : page_.items) {
        const bool pressed = item.shortcut != SDLK_UNKNOWN && item.shortcut == event.key.keysym.sym;
        if (pressed && event.key.repeat == 0) return item.action;
      }
      break;
    default: break;
  }
  return on_key(input_.read(event, page_.field.has_value()));
}

void Menu::paste() {
  if (!page_.field) return;
  char* clipboard = SDL_GetClipboardText();
  if (*clipboard != '\0') page_.field->clear();
  type(clipboard);
  SDL_free(clipboard);
}

MenuAction Menu::on_key(input::MenuKey key) {
  const std::size_t count = page_.items.size();
  switch (key) {
    case input::MenuKey::Up: chosen_ = (chosen_ + count - 1) % count; break;
    case input::MenuKey::Down: chosen_ = (chosen_ + 1) % count; break;
    case input::MenuKey::Choose: return page_.items[chosen_].action;
    case input::MenuKey::Back: return page_.back;
    case input::MenuKey::Erase:
      if (page_.field) drop_last_letter(*page_.field);
      break;
    case input::MenuKey::Paste: paste(); break;
    case input::MenuKey::None: break;
  }
  return {};
}

bool Menu::point_at(Point share) {
  const auto area =
      std::ranges::find_if(item_areas_, [&](const Rect& rect) { return rect.contains(share); });
  if (area == item_areas_.end()) return false;
  chosen_ = static_cast<std::size_t>(area - item_areas_.begin());
  return true;
}

void Menu::type(std::string_view text) {
  if (!page_.field) return;
  std::string& field = *page_.field;
  // An address has no spaces or line ends, but one copied from a chat often comes with them.
  for (const char letter : text.substr(0, 2 * kMaxFieldBytes)) {
    if (static_cast<unsigned char>(letter) > ' ') field += letter;
  }
  while (field.size() > kMaxFieldBytes) drop_last_letter(field);
  chosen_ = 0;  // so that Enter submits what was typed
}

void Menu::draw(Canvas& canvas) {
  const TextStyle title{canvas.width_of(page_.title, 68) <= kColumn ? 68.F : 34.F};
  const TextStyle note{17, kMist};
  const TextStyle problem{16, kRose};

  // It stands on the bottom of the picture, to leave the sky clear.
  float top = canvas.height() - kFooter - kItemPitch * static_cast<float>(page_.items.size()) -
              paragraph_height(canvas, page_.title, kColumn, title) -
              paragraph_height(canvas, page_.note, kColumn, note) - kGap;
  if (!page_.problem.empty())
    top -= paragraph_height(canvas, page_.problem, kColumn, problem) + kGap;
  if (page_.field) top -= kFieldHeight + kGap;
  canvas.wash({0, top - kWashAbove, kWashWidth, canvas.height() - top + kWashAbove},
              kNight.faded(0.86F));

  top += draw_paragraph(canvas, {kLeft, top}, page_.title, kColumn, title);
  top += draw_paragraph(canvas, {kLeft, top}, page_.note, kColumn, note) + kGap;
  if (!page_.problem.empty()) {
    top += draw_paragraph(canvas, {kLeft, top}, page_.problem, kColumn, problem) + kGap;
  }
  if (page_.field) {
    draw_field(canvas, top);
    top += kFieldHeight + kGap;
  }
  draw_items(canvas, top);

  std::vector<Hint> hints{{{"↑", "↓"}, "Move"}, {{"Enter"}, "Choose"}};
  if (page_.back) hints.push_back({{"Esc"}, "Back"});
  draw_hints(canvas, {kLeft, canvas.height() - 36}, hints, 14);
}

void Menu::draw_field(Canvas& canvas, float top) const {
  constexpr float kInset = 16;
  constexpr float kRoom = kColumn - 2 * kInset;
  canvas.box({kLeft, top, kColumn, kFieldHeight}, {kInk.faded(0.9F), kLamp, 1.5F, 10});

  const std::string& typed = *page_.field;
  // A long address shrinks, so that all of it can be checked.
  const float size = 20 * std::min(1.F, kRoom / std::max(1.F, canvas.width_of(typed, 20)));
  const Point start{kLeft + kInset, top + kFieldHeight / 2};
  canvas.text(start, typed, {size});
  const float end = start.x + std::min(kRoom, canvas.width_of(typed, size));
  canvas.box({end + 2, start.y - 12, 1.5F, 24}, {kLamp});
}

void Menu::draw_items(Canvas& canvas, float top) {
  item_areas_.clear();
  for (const MenuItem& item : page_.items) {
    const bool chosen = &item == &page_.items[chosen_];
    const Point ring{kLeft + 11, top + kItemPitch / 2};
    canvas.disc(ring, 11, {kInk.faded(0.9F), chosen ? kLamp : kMist.faded(0.45F), 2});
    if (chosen) canvas.disc(ring, 5.5F, {kLamp});
    canvas.text({ring.x + 26, ring.y}, item.label, {26, chosen ? kLamp : kCream});
    item_areas_.push_back({kLeft / canvas.width(), top / canvas.height(), kColumn / canvas.width(),
                           kItemPitch / canvas.height()});
    top += kItemPitch;
  }
  draw_paragraph(canvas, {kLeft, top + kGap / 2}, page_.items[chosen_].detail, kColumn,
                 {16, kMist});
}

}  // namespace handfast::ui
