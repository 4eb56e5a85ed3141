#include "common/net/protocol.hpp"

#include "common/net/text.hpp"

namespace handfast {

Result<std::string> normal_room_name(std::string_view typed) {
  std::string name = folded(typed);
  if (name.empty()) return fail("the room's name is empty");
  if (name.size() > kMaxRoomNameBytes) {
    return fail("the room's name is longer than " + std::to_string(kMaxRoomNameBytes) + " bytes");
  }
  if (printable(name) != name) return fail("the room's name is not printable UTF-8");
  return name;
}

}  // namespace handfast
