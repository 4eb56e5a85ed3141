#include "server/daemon/metrics/metrics.hpp"

#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <tuple>
#include <utility>
#include <vector>

namespace handfast {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

ClientMetric sample(auto number, std::vector<ClientMetric::Label> labels = {}) {
  ClientMetric metric;
  metric.label = std::move(labels);
  // The family's type says which is read.
  metric.counter.value = metric.gauge.value = static_cast<double>(number);
  return metric;
}

MetricFamily gauge(const std::string& name, const char* help, auto number) {
  return {"handfast_" + name, help, MetricType::Gauge, {sample(number)}};
}

MetricFamily counter(const std::string& name, const char* help, std::vector<ClientMetric> samples) {
  return {"handfast_" + name + "_total", help, MetricType::Counter, std::move(samples)};
}

std::vector<ClientMetric> refusals_in(const ServerCounts& counts) {
  std::vector<ClientMetric> samples;
  std::uint64_t unexplained = counts.refusals;
  for (const auto& entry : counts.refusals_by_reason) {
    samples.push_back(sample(entry.second, {{"reason", std::string{name_of(entry.first)}}}));
    unexplained -= entry.second;
  }
  samples.push_back(sample(unexplained, {{"reason", "OtherVersion"}}));
  return samples;
}

}  // namespace

Result<std::unique_ptr<Metrics>> Metrics::serve(SharedServer& server, Endpoint endpoint) {
  auto metrics = std::make_unique<Metrics>(server);
  auto http = HttpServer::listen(
      endpoint, [self = metrics.get()](const std::string& path) { return self->answer(path); });
  if (!http) return fail("no metrics: " + http.error().message);
  metrics->http_ = std::move(*http);
  return metrics;
}

Metrics::Metrics(SharedServer& server)
    : server_{server},
      tick_seconds_{std::make_shared<prometheus::Histogram>(prometheus::Histogram::BucketBoundaries{
          25e-6, 50e-6, 100e-6, 250e-6, 500e-6, 1e-3, 2e-3, 4e-3, 8e-3, 16e-3, 50e-3, 250e-3})} {
  server_.time_ticks([histogram = tick_seconds_](Micros length) {
    histogram->Observe(static_cast<double>(length) / kMicrosPerSecond);
  });
}

HttpReply Metrics::answer(const std::string& path) {
  if (path == "/metrics") return {200, exposition(), "text/plain; version=0.0.4; charset=utf-8"};
  if (path != "/health") return {404, "try /metrics or /health\n"};
  return server_.is_ticking() ? HttpReply{200, "ok\n"} : HttpReply{503, "stalled\n"};
}

std::string Metrics::exposition() {
  const auto [load, counts, is_draining] = server_.with([](const Server& server) {
    return std::tuple{server.load(), server.counts(), server.is_draining()};
  });
  return prometheus::TextSerializer{}.Serialize({
      gauge("rooms", "Rooms in which a seat is played or held.", load.rooms),
      gauge("playing_rooms", "Rooms that tick, since a player is connected.", load.playing_rooms),
      gauge("saved_rooms", "Rooms that have a save.", load.saved_rooms),
      gauge("players", "Players who are connected to a seat.", load.players),
      gauge("connections", "Connections, seated or not.", load.connections),
      gauge("input_loss_ratio", "The share of players' recent inputs that was lost.", load.loss),
      gauge("draining", "1 while no new room may open.", is_draining),
      {"handfast_tick_seconds",
       "Time to receive, run the ticks that are due in every room, and send.",
       MetricType::Histogram,
       {tick_seconds_->Collect()}},
      counter("room_ticks", "Ticks, summed over rooms.", {sample(counts.room_ticks)}),
      counter("overruns", "Ticks that began over 16.7 ms after they were needed.",
              {sample(counts.overruns)}),
      counter("skipped_ticks", "Ticks given up after a stall.", {sample(counts.skipped_ticks)}),
      counter("network_bytes", "Bytes, in whole IP packets.",
              {sample(counts.bytes_in, {{"direction", "in"}}),
               sample(counts.bytes_out, {{"direction", "out"}})}),
      counter("dropped_packets", "Packets that were ignored.",
              {sample(counts.malformed, {{"reason", "malformed"}}),
               sample(counts.over_rate, {{"reason", "over_rate"}})}),
      counter("refusals", "Clients that were told why they may not play.", refusals_in(counts)),
      counter("turned_away", "Connections dropped without a word, far over a limit.",
              {sample(counts.turned_away)}),
      counter("saves", "Saves, by what became of them.",
              {sample(counts.saves_written, {{"outcome", "written"}}),
               sample(counts.saves_failed, {{"outcome", "failed"}}),
               sample(counts.saves_expired, {{"outcome", "expired"}})}),
      counter("reloads", "Edits to a world that were taken.", {sample(counts.reloads)}),
  });
}

}  // namespace handfast
