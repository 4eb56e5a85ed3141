#include "common/sim/prompts.hpp"

#include "common/sim/systems/alleys.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/gates.hpp"
#include "common/sim/systems/hanging.hpp"
#include "common/sim/systems/ladders.hpp"
#include "common/sim/systems/ledges.hpp"
#include "common/sim/systems/pushing.hpp"
#include "common/sim/systems/reaching.hpp"
#include "common/sim/systems/reviving.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/wind_ups.hpp"

namespace handfast {

Prompts prompts_for(const World& world, const State& state, Seat seat) {
  Prompts prompts;
  const Runner& runner = state.runners[seat];
  if (runner.motion == Motion::Fallen || runner.motion == Motion::Downed) return prompts;
  Effort effort{Effort::kForPreview};
  const Solids solids{world, state, &effort};
  for (const auto ask : {prompt_reviving, prompt_hauling, prompt_alleys, prompt_gates,
                         prompt_switches, prompt_wind_ups, prompt_lowering, prompt_ledges,
                         prompt_ladders, prompt_pushing, prompt_hands}) {
    ask(solids, state, runner, prompts);
  }
  return prompts;
}

}  // namespace handfast
