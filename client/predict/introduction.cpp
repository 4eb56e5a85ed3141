#include "client/predict/introduction.hpp"

#include <utility>

#include "common/net/text.hpp"
#include "common/os/futures.hpp"
#include "common/saves/save_store.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMaxCheckpointBytes = 1024;
constexpr int kSpareNames = 5;

template <typename T>
Result<> become(T& value, Result<T> normal) {
  return normal.map([&](T& sound) { value = std::move(sound); });
}

}  // namespace

Result<> normalise(OnlineOptions& options) {
  if (!options.invite) {
    auto read = become(options.invite.emplace(), read_invite_or_address(options.address));
    if (!read) return read;
  }
  Invite& invite = *options.invite;
  if (invite.addresses.empty()) return fail("the invite has no address");
  invite.fingerprint = folded(invite.fingerprint);
  if (!invite.room.empty()) {
    options.room = invite.room;
    options.seek = Seek::Room;
  }
  if (options.seat >= kSeats) return fail("a room has only seats 1 and 2");
  if (options.checkpoint.size() > kMaxCheckpointBytes) {
    return fail("the checkpoint's name is too long");
  }
  if (options.world.size() > kMaxTextBytes) return fail("the world's name is too long");
  return become(options.room, normal_room_name(options.room))
      .and_then([&] { return become(options.name, normal_player_name(options.name)); })
      .and_then([&] { return become(options.password, normal_password(options.password)); });
}

Introduction::Introduction(const OnlineOptions& options, ClientStore& store)
    : store_{store},
      given_{*options.invite},
      password_{options.password},
      accepts_changed_identity_{options.accept_changed_identity},
      join_{.room = options.room,
            .seat = options.seat,
            .checkpoint = options.checkpoint,
            .unsaved = options.unsaved,
            .name = options.name,
            .role = options.role,
            .is_fleeting = options.is_fleeting,
            .world = options.world,
            .secret = given_.secret} {
  head_for(options.seek);
}

std::optional<JoinFailure> Introduction::meet(const std::string& address, const Key& identity) {
  // An invite names its server. An address such as 192.168.1.2 is another server in each home.
  if (given_.fingerprint.empty()) {
    const auto pinned = identity_ ? identity_ : store_.pinned_identity(address);
    // Leave to accept a change covers the one that the player was shown, and no later one.
    const bool may_change = std::exchange(accepts_changed_identity_, false);
    if (pinned && pinned != identity && !may_change) {
      return JoinFailure{FailureKind::ChangedIdentity,
                         "the identity of " + address + " has changed from " +
                             fingerprint(*pinned) + " to " + fingerprint(identity) +
                             ": it was set up afresh, or it is an impostor"};
    }
    const auto stored = pinned == identity ? Result<>{} : store_.pin(address, identity);
    if (!stored) return JoinFailure{FailureKind::Other, stored.error().message};
  }
  if (std::exchange(identity_, identity) != identity && !password_.empty()) {
    stretched_ = stretch_password(password_, identity);
  }
  return std::nullopt;
}

Result<std::optional<Join>> Introduction::join(const Connection& connection) const {
  if (stretched_.valid() && !has_come(stretched_)) return std::nullopt;
  Join whole = join_;
  if (stretched_.valid()) {
    if (!stretched_.get()) return fail(stretched_.get().error());
    whole.password = *stretched_.get();
  }
  whole.token = store_.seat_token(*identity_);
  whole.proof = connection.prove(store_.signing_seed());
  return whole;
}

void Introduction::take(const Welcome& welcome) {
  has_seat_ = true;
  names_left_ = 0;
  join_.goal = Goal::Room;
  join_.seat = welcome.seat;
  join_.room = normal_room_name(welcome.room).value_or(join_.room);
  // Should we ever create the room again, its save knows better where to begin.
  if (!join_.unsaved) join_.checkpoint.clear();
}

Result<> Introduction::choose(const RoomChoice& choice) {
  if (choice.seek == Seek::Room) {
    if (auto named = become(join_.room, normal_room_name(choice.room)); !named) return named;
  }
  join_.world = choice.world.substr(0, kMaxTextBytes);
  head_for(choice.seek);
  return {};
}

bool Introduction::try_another_name() {
  if (names_left_ == 0) return false;
  --names_left_;
  join_.room = random_room_name();
  return true;
}

std::optional<Invite> Introduction::invite() const {
  if (!has_seat_) return std::nullopt;
  return Invite{given_.addresses, join_.room, join_.secret, fingerprint(*identity_)};
}

void Introduction::head_for(Seek seek) {
  join_.goal = Goal::Room;
  if (seek == Seek::Directory) join_.goal = Goal::Directory;
  if (seek == Seek::Partner) join_.goal = Goal::Partner;
  if (seek != Seek::NewPrivateRoom) return;
  // Made here, so that asking again after a lost answer leads to the same room.
  join_.room = random_room_name();
  join_.secret = random_room_secret();
  names_left_ = kSpareNames;
}

}  // namespace handfast
