#include "tests/testkit/client.hpp"

namespace handfast::test {

void Client::move_into(Lab& lab, const LinkProfile& link) {
  machine = lab.network().add_machine(link);
  lab.set_frame(machine, [this](Micros now) { run_frame(now); });
}

void Client::run_frame(Micros now) {
  if (!session || is_frozen) return;
  session->advance(now, [this](Seat seat, const State& shown) {
    if (pilot && !is_biding) return pilot->decide(*session->world(), shown, seat);
    Intent taken = intent;
    Intent& spent = is_biding ? taken : intent;
    spent.tapped = 0;
    spent.command = Command::None;
    return taken;
  });
  if (after_frame) after_frame();
}

}  // namespace handfast::test
