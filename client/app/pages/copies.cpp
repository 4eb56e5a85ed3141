#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/base/counted.hpp"
#include "common/net/text.hpp"

namespace handfast::app::pages {
namespace {

std::string described(const CopyFacts& copy, std::int64_t now) {
  if (copy.saved_at == 0) return "a new game";
  return in_words(printable(copy.place)) + " · " + counted(copy.checkpoints, "checkpoint") + " · " +
         counted(copy.flags, "flag") + " · " + date_in_words(copy.saved_at, now);
}

}  // namespace

void open_copies(Flow& flow) {
  const CopyQuestion question = *flow.game().online()->copy_question();
  const auto problem = std::make_shared<std::string>();
  const auto answering = [&flow, problem](CopyAnswer answer) -> ui::MenuAction {
    return [&flow, problem, answer] {
      const Result<> taken = flow.game().online()->answer(answer);
      if (taken) return flow.menu().close();
      *problem = sentence(taken.error().message);
    };
  };
  flow.menu().push([&flow, question, problem, answering, now = seconds_since_1970()] {
    const ui::MenuAction later = [&flow] { flow.menu().pop(); };
    const bool may_offer = question.why_not_mine.empty();
    // The choice that changes nothing for the partner comes first.
    return ui::MenuPage{
        .name = "copies",
        .title = "Two saves differ",
        .note = "The room's: " + described(question.theirs, now) +
                "\nYours: " + described(question.mine, now),
        .problem = *problem,
        .items = {{"Go on from the room's", "Yours is kept under another name, in Continue.",
                   answering(CopyAnswer::Theirs)},
                  {"Go on from mine",
                   may_offer ? "You both move to where yours stands."
                             : sentence(question.why_not_mine),
                   may_offer ? answering(CopyAnswer::Mine) : nullptr},
                  {.label = "Decide later",
                   .detail = "You play the room's, and yours stays as it is.",
                   .action = later,
                   .value = "In the menu"}},
        .back = later,
        .interrupts_play = true};
  });
}

}  // namespace handfast::app::pages
