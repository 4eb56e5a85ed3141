#include "common/sim/fact_sheet.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace handfast {
namespace {

void set_asleep(FactSheet& sheet, Facts facts) {
  sheet.asleep_hash = hash_of(facts);
  sheet.asleep = std::make_shared<const Facts>(std::move(facts));
}

}  // namespace

Facts FactSheet::whole() const {
  if (!asleep) return awake;
  Facts facts;
  facts.reserve(awake.size() + asleep->size());
  std::ranges::merge(awake, *asleep, std::back_inserter(facts), {}, &Fact::key, &Fact::key);
  return facts;
}

FactSheet sheet_of(const Facts& whole) {
  FactSheet sheet;
  Facts asleep;
  for (const Fact& fact : whole) (is_asleep(fact) ? asleep : sheet.awake).push_back(fact);
  set_asleep(sheet, std::move(asleep));
  return sheet;
}

const FactSheet& FactLister::list(const State& state) {
  list_facts(state, sheet_.awake, FactPart::Awake);
  if (!share_what_sleeps(state, listed_)) {
    listed_ = state;
    Facts asleep;
    list_facts(state, asleep, FactPart::Asleep);
    set_asleep(sheet_, std::move(asleep));
  }
  return sheet_;
}

}  // namespace handfast
