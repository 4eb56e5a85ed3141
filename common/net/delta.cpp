#include "common/net/delta.hpp"

#include <limits>

#include "common/net/varint.hpp"

namespace handfast {
namespace {

// Differences wrap, so that any two values have one.
std::uint32_t bits_of(const Fact& fact) { return static_cast<std::uint32_t>(fact.value); }

class DeltaWriter {
 public:
  explicit DeltaWriter(Bytes& out) : out_{out} {}

  void add(const Fact& fact, std::uint32_t difference) {
    if (difference == 0) return;
    if (!is_open_ || fact.entity != entity_) {
      close_entity();
      put_varint(out_, fact.entity - entity_);
      entity_ = fact.entity;
      is_open_ = true;
    }
    put_varint(out_, fact.field + 1U - past_field_);
    put_varint(out_, zigzag(difference));
    past_field_ = fact.field + 1U;
  }

  void close_entity() {
    if (is_open_) put_varint(out_, 0);
    past_field_ = 0;
  }

 private:
  Bytes& out_;
  bool is_open_ = false;
  EntityId entity_ = 0;
  unsigned past_field_ = 0;
};

}  // namespace

void write_delta(std::span<const Fact> base, std::span<const Fact> now, Bytes& out) {
  DeltaWriter writer{out};
  auto old = base.begin();
  for (const Fact& fact : now) {
    for (; old != base.end() && old->key() < fact.key(); ++old) writer.add(*old, -bits_of(*old));
    const bool existed = old != base.end() && old->key() == fact.key();
    writer.add(fact, bits_of(fact) - (existed ? bits_of(*old++) : 0));
  }
  for (; old != base.end(); ++old) writer.add(*old, -bits_of(*old));
  writer.close_entity();
}

Result<Facts> apply_delta(std::span<const Fact> base, ByteView delta) {
  constexpr unsigned kFieldCount = std::numeric_limits<FieldNumber>::max() + 1U;
  Facts facts;
  facts.reserve(base.size());
  auto old = base.begin();
  VarintReader reader{delta};
  EntityId entity = 0;
  for (bool is_first = true; reader.has_more(); is_first = false) {
    const auto entity_step = reader.take(std::numeric_limits<EntityId>::max() - entity);
    if (entity_step == 0 && !is_first) return fail("a delta is out of order");
    entity += entity_step;

    unsigned past_field = 0;
    while (const auto field_step = reader.take(kFieldCount - past_field)) {
      past_field += field_step;
      Fact fact{entity, static_cast<FieldNumber>(past_field - 1)};
      for (; old != base.end() && old->key() < fact.key(); ++old) facts.push_back(*old);
      if (old != base.end() && old->key() == fact.key()) fact = *old++;
      fact.value = static_cast<std::int32_t>(bits_of(fact) + unzigzag(reader.take()));
      if (fact.value != 0) facts.push_back(fact);
    }
  }
  if (!reader.ok()) return fail("a delta is malformed");
  facts.insert(facts.end(), old, base.end());
  if (facts.size() > kMaxFacts) return fail("a state has too many values");
  return facts;
}

}  // namespace handfast
