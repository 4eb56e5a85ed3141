// The part of Server that carries players' lines and its own notices.

#include <string>

#include "common/net/delta.hpp"
#include "common/net/text.hpp"
#include "server/quoting.hpp"
#include "server/server.hpp"

namespace handfast {

void Server::pass_on(PeerId peer, Guest& guest, const std::string& text) {
  if (const auto allowed = guest.allowance.spend(now_); !allowed) {
    return tell(peer, "Not sent: " + allowed.error().message);
  }
  const auto [room, speaker] = *guest.seating;
  const std::string& password = options_.password;
  const bool is_secret =
      looks_like_invite(text) || (!password.empty() && text.find(password) != std::string::npos);
  options_.log.info("room " + in_quotes(room->name()) + ": seat " + std::to_string(speaker + 1) +
                    (is_secret ? " passes on an invite or the password" : " says: " + text));
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto listener = room->peer_in(seat);
    if (listener) send(*listener, Channel::Control, encode_control(ChatLine{speaker, text}));
  }
}

void Server::tell(PeerId peer, const std::string& notice) {
  send(peer, Channel::Control,
       encode_control(ChatLine{.text = printable(notice.substr(0, kMaxChatBytes))}));
}

void Server::warn_of_crowded_room() {
  const auto crowded = lobby_.find_crowded_room();
  if (!crowded) return;
  const auto [room, values] = *crowded;
  const std::string warning = "remembers " + std::to_string(values) + " values, and past " +
                              std::to_string(kMaxFacts) +
                              " nobody can play it: its world needs fewer global objects";
  options_.log.warn("room " + in_quotes(room->name()) + " " + warning);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (const auto peer = room->peer_in(seat)) tell(*peer, "This room " + warning + ".");
  }
}

// A fault names the host's files, which are nobody else's business.
void Server::tell_those_at_this_machine(const std::string& notice) {
  for (const auto& [peer, guest] : guests_.rows()) {
    const IpAddress from = host_.endpoint_of(peer).address;
    if (guest.seating && (from == kLoopback || from == host_.endpoint().address))
      tell(peer, notice);
  }
}

}  // namespace handfast
