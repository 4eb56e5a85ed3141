#include "client/ui/menu.hpp"

#include <algorithm>
#include <tuple>

namespace handfast::ui {
namespace {

using input::MenuKey;
using Part = Target::Part;

constexpr Micros kSurprise = kMicrosPerSecond;

// Whether a press may have been meant for the game: a jump, or a mark with the mouse. On a pad,
// Start chooses instead. The key that a page names for choosing must work once it has been seen.
bool is_jump(const SDL_Event& event, MenuKey key, const input::Bindings& bindings, Micros age) {
  using input::Control;
  if (event.type == SDL_MOUSEBUTTONDOWN) return event.button.button != SDL_BUTTON_LEFT;
  if (key != MenuKey::Choose) return false;
  if (event.type != SDL_KEYDOWN) return true;
  const input::Actuator pressed = input::key_of(event.key.keysym);
  const auto& choosers = bindings.of({input::Scheme::LeftKeys, Control::MenuChoose});
  const bool is_named = !choosers.empty() && choosers.front() == pressed;
  return (age < kSurprise || !is_named) &&
         std::ranges::any_of(bindings.worked_by(pressed), [](input::Binding binding) {
           return binding.control == Control::Jump;
         });
}

bool has_field(const MenuItem& item) { return item.field.has_value(); }

}  // namespace

void Menu::push(PageSource source) {
  stack_.push_back({std::move(source)});
  turn_page();
}

void Menu::pop() {
  if (is_open()) stack_.pop_back();
  turn_page();
}

void Menu::close() {
  stack_.clear();
  turn_page();
}

void Menu::handle(const SDL_Event& event, Point window) {
  if (!is_open()) {
    // It must still learn that a trigger or a stick has come back, or it would miss the next pull.
    std::ignore = input_.read(event, false);
    return;
  }
  on_event(event, window);
  rebuild();
}

void Menu::update(Micros now) {
  const Micros elapsed = now - updated_at_.value_or(now);
  updated_at_ = now;
  if (!is_open()) return;
  place().age += elapsed;
  if (!page_.capture) {
    on_key(input_.repeat(now), true);
  } else if (place().age > kCapturePatience) {
    run(page_.back, Cue::Back);
  }
  rebuild();
}

void Menu::draw(Canvas& canvas, const input::MenuLabels& labels) {
  if (is_open()) layout_ = draw_page(canvas, page_, place(), labels);
}

bool Menu::wants_text() const { return std::ranges::any_of(page_.items, has_field); }

const MenuItem* Menu::chosen() const {
  return page_.items.empty() ? nullptr : &page_.items[cursor().item];
}

void Menu::on_event(const SDL_Event& event, Point window) {
  const MenuKey key = input_.read(event, wants_text());
  if (page_.capture) {
    const auto stroke = input::press_of(event);
    if (!stroke) return;
    return run([capture = page_.capture, stroke] { capture(stroke->actuator); }, Cue::Choose);
  }
  if (page_.interrupts_play && is_jump(event, key, input_.bindings(), place().age)) return;

  const auto share = [&](int x, int y) {
    return Point{static_cast<float>(x) / window.x, static_cast<float>(y) / window.y};
  };
  switch (event.type) {
    case SDL_MOUSEMOTION:
      if (dragged_) return slide(*dragged_, share(event.motion.x, event.motion.y));
      std::ignore = point_at(share(event.motion.x, event.motion.y));
      return;
    case SDL_MOUSEBUTTONDOWN:
      return on_click(share(event.button.x, event.button.y), event.button.button);
    case SDL_MOUSEBUTTONUP: return dragged_.reset();
    case SDL_MOUSEWHEEL: return on_wheel(-event.wheel.y);
    case SDL_TEXTINPUT:
      if (!wants_text()) return;
      // Wherever the choice has strayed, typing finds a field.
      if (!chosen()->field) {
        place().item = std::ranges::find_if(page_.items, has_field) - page_.items.begin();
      }
      return chosen()->field->type(event.text.text);
    case SDL_KEYDOWN:
      if (key != MenuKey::None) break;
      for (const MenuItem& item : page_.items) {
        const bool pressed = item.shortcut != SDLK_UNKNOWN && item.shortcut == event.key.keysym.sym;
        if (pressed && event.key.repeat == 0) return run(item.action, Cue::Choose);
      }
      break;
    default: break;
  }
  on_key(key, event.type != SDL_KEYDOWN);
}

void Menu::on_key(MenuKey key, bool from_pad) {
  if (cursor().keyboard) return on_keyboard_key(key, from_pad);
  if (key == MenuKey::Back && page_.back) return run(page_.back, Cue::Back);
  const std::size_t count = page_.items.size();
  if (count == 0) return;
  switch (key) {
    case MenuKey::Up:
    case MenuKey::Down:
      place().item = (place().item + (key == MenuKey::Up ? count - 1 : 1)) % count;
      return sound(Cue::Move);
    case MenuKey::Left: return on_sideways(-1);
    case MenuKey::Right: return on_sideways(1);
    case MenuKey::Choose: return choose(from_pad);
    case MenuKey::Start: return choose(false);
    case MenuKey::Erase: return erase();
    case MenuKey::Paste:
      if (chosen()->field) chosen()->field->paste();
      return;
    default: return;
  }
}

void Menu::on_keyboard_key(MenuKey key, bool from_pad) {
  const Field field = *chosen()->field;
  switch (key) {
    case MenuKey::None: return;
    case MenuKey::Choose:
      if (from_pad) return press_screen_key();
      [[fallthrough]];
    case MenuKey::Start: place().keyboard.reset(); return choose(false);
    case MenuKey::Back: place().keyboard.reset(); return sound(Cue::Back);
    case MenuKey::Erase: field.erase(); break;
    case MenuKey::Paste: field.paste(); break;
    case MenuKey::Space: field.type(" "); break;
    default: place().keyboard->move(key); break;
  }
  sound(Cue::Move);
}

void Menu::on_sideways(int way) {
  const MenuItem& item = *chosen();
  if (item.adjust) return run([adjust = item.adjust, way] { adjust(way); }, Cue::Move);
  if (item.cells.empty()) return;
  place().cell = (place().cell + (way < 0 ? item.cells.size() - 1 : 1)) % item.cells.size();
  sound(Cue::Move);
}

void Menu::on_click(Point at, Uint8 button) {
  const std::optional<Target> target = point_at(at);
  if (!target) {
    if (cursor().keyboard || button == SDL_BUTTON_RIGHT) on_key(MenuKey::Back, false);
    return;
  }
  if (button == SDL_BUTTON_RIGHT) return erase();
  if (button != SDL_BUTTON_LEFT) return;
  switch (target->part) {
    case Part::Key: return press_screen_key();
    case Part::Less: return on_sideways(-1);
    case Part::Slider: dragged_ = target; return slide(*target, at);
    case Part::Cell:
    case Part::Row: return choose(true);
  }
}

void Menu::on_wheel(int rows) {
  if (cursor().keyboard || layout_.rows_shown == 0) return;
  const auto shown = static_cast<int>(layout_.rows_shown);
  const int most = std::max(0, static_cast<int>(page_.items.size()) - shown);
  const int first = std::clamp(static_cast<int>(place().first_shown) + rows, 0, most);
  place().first_shown = first;
  place().item = std::clamp(static_cast<int>(place().item), first, first + shown - 1);
}

std::optional<Target> Menu::point_at(Point at) {
  const auto target =
      std::find_if(layout_.targets.rbegin(), layout_.targets.rend(),
                   [&](const Target& candidate) { return candidate.area.contains(at); });
  // The page may have changed since it was drawn.
  if (target == layout_.targets.rend()) return std::nullopt;
  if ((target->part == Part::Key) != cursor().keyboard.has_value()) return std::nullopt;
  if (target->part == Part::Key) {
    place().keyboard->choose({target->row, target->column});
    return *target;
  }
  if (target->row >= page_.items.size()) return std::nullopt;
  if (std::exchange(place().item, target->row) != target->row) sound(Cue::Move);
  if (target->part == Part::Cell) place().cell = target->column;
  return *target;
}

void Menu::slide(const Target& slider, Point at) {
  if (slider.row >= page_.items.size() || !page_.items[slider.row].slider) return;
  page_.items[slider.row].slider->set(
      std::clamp((at.x - slider.area.x) / slider.area.width, 0.F, 1.F));
}

void Menu::choose(bool opens_keyboard) {
  const MenuItem& item = *chosen();
  if (item.field && opens_keyboard) {
    place().keyboard.emplace();
    sound(Cue::Choose);
  } else if (cursor().cell < item.cells.size()) {
    run(item.cells[cursor().cell].action, Cue::Choose);
  } else if (item.action) {
    run(item.action, Cue::Choose);
  } else if (item.adjust && !item.slider) {
    on_sideways(1);
  } else if (!item.slider) {
    sound(Cue::Refuse);
  }
}

void Menu::press_screen_key() {
  if (!place().keyboard->press(*chosen()->field)) return sound(Cue::Move);
  place().keyboard.reset();
  choose(false);
}

void Menu::erase() {
  const MenuItem& item = *chosen();
  if (item.field) return item.field->erase();
  run(cursor().cell < item.cells.size() ? item.cells[cursor().cell].erase : item.erase, Cue::Back);
}

void Menu::run(const MenuAction& action, Cue cue) {
  if (!action) return;
  sound(cue);
  // A copy, since it may well replace the page that holds it.
  MenuAction{action}();
}

void Menu::turn_page() {
  layout_ = {};
  dragged_.reset();
  input_.stop_repeating();
  rebuild();
}

void Menu::rebuild() {
  page_ = is_open() ? stack_.back().source() : MenuPage{};
  if (!is_open()) return;
  if (!page_.back && stack_.size() > 1) page_.back = [this] { pop(); };
  place().item = std::min(place().item, std::max<std::size_t>(page_.items.size(), 1) - 1);
  if (chosen() == nullptr || !chosen()->field) place().keyboard.reset();
}

}  // namespace handfast::ui
