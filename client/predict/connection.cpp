#include "client/predict/connection.hpp"

#include <algorithm>

namespace handfast {
namespace {

constexpr PeerId kServer = 0;
// Each may cost a long rerun, and the newest says all that the others do.
constexpr std::ptrdiff_t kMaxSnapshotsAtOnce = 4;

void keep_newest(std::vector<Connection::News>& news, std::ptrdiff_t most, const auto& is_meant) {
  std::ptrdiff_t excess = std::ranges::count_if(news, is_meant) - most;
  std::erase_if(news, [&](const auto& item) { return is_meant(item) && excess-- > 0; });
}

void drop_oldest_snapshots(std::vector<Connection::News>& news) {
  const auto is_snapshot = [](const auto& item) { return std::holds_alternative<Snapshot>(item); };
  keep_newest(news, kMaxSnapshotsAtOnce, is_snapshot);
}

// Each may cost the reading of a whole world, and replaces the one before.
void drop_older_welcomes(std::vector<Connection::News>& news) {
  const auto is_welcome = [](const auto& item) {
    const auto* control = std::get_if<Control>(&item);
    return control != nullptr && std::holds_alternative<Welcome>(*control);
  };
  keep_newest(news, 1, is_welcome);
}

template <typename Message>
Connection::News or_malformed(std::optional<Message> message) {
  if (!message) return Connection::Malformed{};
  return std::move(*message);
}

}  // namespace

std::vector<Connection::News> Connection::receive(Micros now) {
  std::vector<News> news;
  host_.receive(now, [&](const HostEvent& event) {
    if (event.kind == HostEvent::Kind::Connected) {
      host_.send(kServer, Channel::Control, handshake_.hello());
    } else if (event.kind == HostEvent::Kind::Disconnected) {
      news.emplace_back(Closed{});
    } else if (!link_) {
      news.push_back(finish_handshake(event.packet));
    } else if (auto item = read(event.channel, event.packet)) {
      news.push_back(std::move(*item));
    }
  });
  drop_oldest_snapshots(news);
  drop_older_welcomes(news);
  return news;
}

bool Connection::has_delivered() const { return host_.has_delivered(kServer); }

void Connection::leave() {
  if (!link_) return;
  link_->seal(Channel::Control, encode_control(Leave{}), buffer_);
  host_.drop_after(kServer, buffer_);
}

void Connection::send(Channel channel, ByteView message) {
  link_->seal(channel, message, buffer_);
  host_.send(kServer, channel, buffer_);
}

Connection::News Connection::finish_handshake(ByteView reply) {
  const auto version = version_in(reply);
  if (version && *version != kProtocolVersion) return OtherVersion{*version};
  const auto outcome = handshake_.finish(reply);
  if (!outcome) return Malformed{};
  link_ = outcome->link;
  reply_.assign(reply.begin(), reply.end());
  return Sealed{outcome->identity};
}

std::optional<Connection::News> Connection::read(Channel channel, ByteView packet) {
  const Opened opened = link_->open(channel, packet, buffer_);
  if (opened == Opened::Repeated) return std::nullopt;
  if (opened == Opened::Forged) return Malformed{};
  if (channel == Channel::Control) return or_malformed(decode_control(buffer_));
  if (channel == Channel::Inputs) return or_malformed(decode_relay(buffer_));
  return or_malformed(decode_snapshot(buffer_));
}

}  // namespace handfast
