#include "client/ui/menu_view.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "client/ui/widgets.hpp"
#include "common/base/utf8.hpp"

namespace handfast::ui {
namespace {

constexpr float kLeft = 56;
constexpr float kTop = 26;
constexpr float kGrandColumn = 320;  // which leaves the runners behind it in the light
constexpr float kIllustratedColumn = 350;
constexpr float kNarrowColumn = 440;
constexpr float kWideColumn = 640;
constexpr float kValueWidth = 270;
constexpr float kLabelInset = 36;
constexpr float kGap = 14;
constexpr float kFooter = 118;  // for the chosen item's detail, and the keys
constexpr float kLeastPitch = 35;
constexpr float kKeyPitch = 44;
constexpr float kFieldHeight = 42;
constexpr float kBarHeight = 8;
constexpr float kProblemInset = 32;
constexpr TextStyle kNote{17, kMist};
constexpr TextStyle kProblem{16, kRose};
constexpr TextStyle kCode{19, kLamp};
constexpr float kCodeInset = 12;

using Part = Target::Part;

float count_of(std::size_t count) { return static_cast<float>(count); }

bool has_right_side(const MenuItem& item) {
  return !item.value.empty() || item.field || !item.cells.empty() || !item.keys.empty();
}

float column_for(const MenuPage& page) {
  if (page.illustration) return kIllustratedColumn;
  if (std::ranges::any_of(page.items, has_right_side) || !page.problem.empty() ||
      !page.code.empty()) {
    return kWideColumn;
  }
  return page.is_grand ? kGrandColumn : kNarrowColumn;
}

std::string dots_for(std::string text) {
  std::string dots;
  for (; !text.empty(); drop_last_letter(text)) dots += "•";
  return dots;
}

class PageView {
 public:
  PageView(Canvas& canvas, const MenuPage& page, MenuCursor& cursor)
      : canvas_{canvas},
        page_{page},
        cursor_{cursor},
        is_wide_{std::ranges::any_of(page.items, has_right_side)},
        column_{column_for(page)},
        title_{page.is_grand ? 68.F : 36.F} {}

  MenuLayout draw(const input::MenuLabels& labels) {
    const float header = header_height();
    const float body = cursor_.keyboard ? kFieldHeight + kGap + kKeyPitch * ScreenKeyboard::kRows
                                        : fit_rows(canvas_.height() - kTop - header - kFooter);
    // It stands on the bottom of the picture, to leave the sky clear.
    const float top = canvas_.height() - kFooter - body;
    draw_background(top - header);

    draw_header(top - header);
    if (cursor_.keyboard) {
      draw_keyboard(top);
    } else if (!page_.items.empty()) {
      draw_rows(top);
      draw_paragraph(canvas_, {kLeft, top + body + kGap / 2}, chosen().detail, column_,
                     {16, kMist});
    }
    draw_hints(canvas_, {kLeft, canvas_.height() - 28}, hints(labels), 14);
    return std::move(layout_);
  }

 private:
  [[nodiscard]] const MenuItem& chosen() const { return page_.items[cursor_.item]; }
  [[nodiscard]] bool has_bar() const { return page_.is_busy || page_.capture; }

  void draw_background(float top) {
    const Point size{canvas_.width(), canvas_.height()};
    if (page_.illustration) {
      const float left = kLeft + column_ + 2 * kGap;
      canvas_.box({-1, -1, size.x + 2, size.y + 2}, {kNight.faded(0.84F)});
      page_.illustration(canvas_, {left, kTop, size.x - left - kTop, size.y - 2 * kTop},
                         cursor_.item, cursor_.age);
      return;
    }
    const float washed = 1.2F * (size.y - top);
    canvas_.wash({0, size.y - washed, (kLeft + column_) / (is_wide_ ? 0.6F : 0.68F), washed},
                 kNight.faded(0.9F));
  }

  float code_height() {
    return paragraph_height(canvas_, page_.code, column_ - 2 * kCodeInset, kCode) + kCodeInset;
  }

  float header_height() {
    float height = paragraph_height(canvas_, page_.title, column_, title_) +
                   paragraph_height(canvas_, page_.note, column_, kNote) + kGap;
    if (!page_.code.empty()) height += code_height() + kGap;
    if (!page_.problem.empty()) {
      height += paragraph_height(canvas_, page_.problem, column_ - kProblemInset, kProblem) + kGap;
    }
    return has_bar() ? height + kBarHeight + kGap : height;
  }

  // Rows close up before they scroll. Returns their height.
  float fit_rows(float room) {
    const std::size_t count = page_.items.size();
    if (count == 0) return 0;
    pitch_ = std::clamp(room / count_of(count), kLeastPitch, is_wide_ ? 40.F : 46.F);
    const auto fitting = static_cast<std::size_t>(std::max(1.F, room / pitch_ + 0.01F));
    const std::size_t shown = layout_.rows_shown = std::min(count, fitting);
    const std::size_t least = std::max(cursor_.item + 1, shown) - shown;
    cursor_.first_shown =
        std::clamp(cursor_.first_shown, least, std::min(cursor_.item, count - shown));
    return pitch_ * count_of(shown);
  }

  void draw_header(float top) {
    top += draw_paragraph(canvas_, {kLeft, top}, page_.title, column_, title_);
    top += draw_paragraph(canvas_, {kLeft, top}, page_.note, column_, kNote) + kGap;
    if (!page_.code.empty()) {
      canvas_.box({kLeft, top, column_, code_height()},
                  {kInk.faded(0.9F), kMist.faded(0.3F), 1.5F, 8});
      draw_paragraph(canvas_, {kLeft + kCodeInset, top + kCodeInset / 2}, page_.code,
                     column_ - 2 * kCodeInset, kCode);
      top += code_height() + kGap;
    }
    if (!page_.problem.empty()) {
      const Point sign{kLeft + 11, top + 11};
      canvas_.disc(sign, 11, {kInk, kRose, 2});
      canvas_.text(sign, "!", {16, kRose, Align::Centre});
      top += kGap + draw_paragraph(canvas_, {kLeft + kProblemInset, top}, page_.problem,
                                   column_ - kProblemInset, kProblem);
    }
    if (has_bar()) draw_bar({kLeft, top, kNarrowColumn, kBarHeight});
  }

  void draw_bar(Rect bar) {
    const auto age = static_cast<float>(cursor_.age);
    if (page_.capture) return draw_meter(canvas_, bar, 1 - age / kCapturePatience, kLamp);
    draw_meter(canvas_, bar, page_.progress.value_or(0), kLamp);
    if (page_.progress) return;
    const float swing = (1 - std::cos(3 * age / kMicrosPerSecond)) / 2;
    canvas_.box({bar.x + 0.8F * bar.width * swing, bar.y, 0.2F * bar.width, bar.height},
                {.fill = kLamp, .radius = bar.height / 2});
  }

  void draw_rows(float top) {
    const std::size_t shown = layout_.rows_shown;
    for (std::size_t row = 0; row < shown; ++row) {
      draw_row(cursor_.first_shown + row, {kLeft, top + pitch_ * count_of(row), column_, pitch_});
    }
    if (shown == page_.items.size()) return;
    const float track = pitch_ * count_of(shown);
    const float per_item = track / count_of(page_.items.size());
    canvas_.box({kLeft - 26, top, 5, track}, {.fill = kMist.faded(0.2F), .radius = 2.5F});
    canvas_.box(
        {kLeft - 26, top + per_item * count_of(cursor_.first_shown), 5, per_item * count_of(shown)},
        {.fill = kMist, .radius = 2.5F});
  }

  void draw_row(std::size_t index, Rect row) {
    const MenuItem& item = page_.items[index];
    const bool is_chosen = index == cursor_.item;
    const bool is_live = item.action || item.adjust || has_right_side(item);
    const Colour colour = (is_chosen ? kLamp : kCream).faded(is_live ? 1 : 0.5F);
    const float size = is_wide_ ? 20 : std::min(26.F, 0.6F * pitch_);
    const float middle = row.middle().y;
    add_target(row, Part::Row, index);

    if (is_chosen) {
      canvas_.box({row.x - 10, row.y + 1, row.width + 20, row.height - 2},
                  {.fill = kLamp.faded(0.13F), .radius = row.height / 2 - 1});
    }
    canvas_.disc({row.x + 10, middle}, 9,
                 {kInk.faded(0.9F), is_chosen ? kLamp : kMist.faded(0.4F), 2});
    if (is_chosen) canvas_.disc({row.x + 10, middle}, 4.5F, {kLamp});

    float side = has_right_side(item) ? kValueWidth : 0;
    if (!item.adjust && item.cells.empty()) {
      side = std::min(side, canvas_.width_of(item.value, 18) + 12);
    }
    if (item.field) side = column_ - 150;
    if (!item.keys.empty()) side = 170;
    if (item.label.empty()) side = column_ - kLabelInset;
    const float room = row.width - kLabelInset - side - 8;
    canvas_.text({row.x + kLabelInset, middle}, fitted(canvas_, item.label, size, room),
                 {size, colour});

    const Rect right{row.x + row.width - side, row.y + 3, side, row.height - 6};
    if (item.field) return draw_field(*item.field, right, is_chosen);
    if (!item.cells.empty()) return draw_cells(index, right);
    const Hint keys{item.keys};
    draw_hints(canvas_, {right.x, middle}, {&keys, 1}, 16);
    draw_value(index, right, colour);
  }

  void draw_value(std::size_t index, Rect area, Colour colour) {
    constexpr float kSize = 18;
    constexpr float kArrowWidth = 30;
    const MenuItem& item = page_.items[index];
    const Point middle = area.middle();
    const float right = area.x + area.width;
    if (item.slider) {
      const Rect track{area.x + 10, middle.y - 3, area.width - 84, 6};
      draw_meter(canvas_, track, item.slider->level, colour);
      canvas_.disc({track.x + track.width * item.slider->level, middle.y}, 8, {colour, kInk, 1});
      add_target({track.x, area.y, track.width, area.height}, Part::Slider, index);
    } else if (item.adjust) {
      canvas_.arrow({area.x + 12, middle.y}, {-1, 0}, 16, colour);
      canvas_.arrow({right - 12, middle.y}, {1, 0}, 16, colour);
      add_target({area.x, area.y, kArrowWidth, area.height}, Part::Less, index);
      canvas_.text(middle, fitted(canvas_, item.value, kSize, area.width - 2 * kArrowWidth),
                   {kSize, colour, Align::Centre});
      return;
    }
    canvas_.text({right - 6, middle.y}, fitted(canvas_, item.value, kSize, area.width),
                 {kSize, index == cursor_.item ? kLamp : kMist, Align::Right});
  }

  void draw_cells(std::size_t index, Rect area) {
    const std::vector<Cell>& cells = page_.items[index].cells;
    const float pitch = area.width / count_of(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const Rect box{area.x + pitch * count_of(cell) + 3, area.y, pitch - 6, area.height};
      draw_cap(box, cells[cell].text.empty() ? "–" : cells[cell].text, 16,
               index == cursor_.item && cell == cursor_.cell);
      add_target(box, Part::Cell, index, cell);
    }
  }

  void draw_cap(Rect box, const std::string& label, float size, bool is_chosen) {
    canvas_.box(
        box, {kInk.faded(0.9F), is_chosen ? kLamp : kMist.faded(0.3F), is_chosen ? 3.F : 1.F, 8});
    canvas_.text(box.middle(), fitted(canvas_, label, size, box.width - 8),
                 {size, is_chosen ? kLamp : kCream, Align::Centre});
  }

  void draw_field(const Field& field, Rect box, bool has_caret) {
    constexpr float kSize = 19;
    constexpr float kInset = 12;
    constexpr std::size_t kMostBytesShown = 360;  // more than fit, and few enough to measure
    canvas_.box(box, {kInk.faded(0.9F), has_caret ? kLamp : kMist.faded(0.3F), 1.5F, 8});
    // The end is what is being typed.
    std::string shown = field.is_hidden ? dots_for(*field.text) : *field.text;
    while (shown.size() > kMostBytesShown) drop_first_letter(shown);
    for (std::string tail = shown; canvas_.width_of(shown, kSize) > box.width - 2 * kInset;) {
      drop_first_letter(tail);
      shown = "…" + tail;
    }
    const Point start{box.x + kInset, box.middle().y};
    canvas_.text(start, shown, {kSize});
    if (shown.empty())
      canvas_.text({start.x + 5, start.y}, field.example, {kSize, kMist.faded(0.5F)});
    if (!has_caret) return;
    canvas_.box({start.x + canvas_.width_of(shown, kSize) + 1, start.y - 11, 1.5F, 22}, {kLamp});
  }

  void draw_keyboard(float top) {
    draw_field(*chosen().field, {kLeft, top, column_, kFieldHeight}, true);
    top += kFieldHeight + kGap;
    const float pitch = (column_ + 6) / ScreenKeyboard::kColumns;
    for (std::size_t row = 0; row < ScreenKeyboard::kRows; ++row, top += kKeyPitch) {
      const std::size_t span = ScreenKeyboard::span_in(row);
      for (std::size_t column = 0; column < ScreenKeyboard::kColumns; column += span) {
        const ScreenKeyboard::Key key{row, column};
        const Rect box{kLeft + pitch * count_of(column), top, pitch * count_of(span) - 6,
                       kKeyPitch - 6};
        draw_cap(box, cursor_.keyboard->label_of(key), 20, key == cursor_.keyboard->chosen());
        add_target(box, Part::Key, row, column);
      }
    }
  }

  [[nodiscard]] std::vector<Hint> hints(const input::MenuLabels& labels) const {
    const bool on_pad = !labels.start.empty();
    if (page_.capture)
      return on_pad ? std::vector<Hint>{} : std::vector{Hint{{labels.back}, "Cancel"}};
    if (cursor_.keyboard && on_pad) {
      return {{{labels.choose}, "Type"},
              {{labels.erase}, "Erase"},
              {{labels.space}, "Space"},
              {{labels.start}, "Done"},
              {{labels.back}, "Close"}};
    }
    if (cursor_.keyboard) return {{{labels.choose}, "Done"}, {{labels.back}, "Close"}};
    if (page_.items.empty()) return {};

    const MenuItem& item = chosen();
    std::vector<Hint> row{{{"↑", "↓"}, "Move"}};
    if (!item.cells.empty()) row[0].keys = {"↑", "↓", "←", "→"};
    if (item.adjust) row.push_back({{"←", "→"}, "Change"});
    if (item.field) {
      row.push_back({{labels.choose}, on_pad ? "Type" : "Done"});
    } else if (item.action || !item.cells.empty()) {
      const bool needs_start = on_pad && page_.interrupts_play;
      row.push_back({{needs_start ? labels.start : labels.choose}, "Choose"});
    }
    if (item.erase || (!item.cells.empty() && item.cells[0].erase))
      row.push_back({{labels.erase}, "Remove"});
    if (page_.back) row.push_back({{labels.back}, "Back"});
    return row;
  }

  void add_target(Rect area, Part part, std::size_t row, std::size_t column = 0) {
    const Point size{canvas_.width(), canvas_.height()};
    layout_.targets.push_back(
        {{area.x / size.x, area.y / size.y, area.width / size.x, area.height / size.y},
         part,
         row,
         column});
  }

  Canvas& canvas_;
  const MenuPage& page_;
  MenuCursor& cursor_;
  bool is_wide_;
  float column_;
  TextStyle title_;
  float pitch_ = kLeastPitch;
  MenuLayout layout_;
};

}  // namespace

MenuLayout draw_page(Canvas& canvas, const MenuPage& page, MenuCursor& cursor,
                     const input::MenuLabels& labels) {
  return PageView{canvas, page, cursor}.draw(labels);
}

}  // namespace handfast::ui
