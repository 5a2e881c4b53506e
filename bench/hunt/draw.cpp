#include "draw.hpp"

#include <array>
#include <bit>
#include <support/key_patterns.hpp>

namespace bench::hunt {
namespace {

enum offered_by { cub = 1, thrust = 2, both = cub | thrust };

struct entry {
  const char* name;
  algorithm what;
  input reads;
  offered_by peers;
};

constexpr entry entries[] = {{"transform", algorithm::transform, input::summed, both},
                             {"reduce", algorithm::reduce, input::summed, both},
                             {"min-element", algorithm::min_element, input::keys, both},
                             {"find", algorithm::find, input::one_hit, both},
                             {"scan", algorithm::scan, input::summed, both},
                             {"select", algorithm::select, input::tested, both},
                             {"partition", algorithm::partition, input::tested, both},
                             {"unique", algorithm::unique, input::runs, both},
                             {"reduce-by-key", algorithm::reduce_by_key, input::keyed, both},
                             {"scan-by-key", algorithm::scan_by_key, input::keyed, both},
                             {"reduce-segments", algorithm::reduce_segments, input::segments, cub},
                             {"scan-segments", algorithm::scan_segments, input::segments, cub},
                             {"sort-segments", algorithm::sort_segments, input::key_segments, cub},
                             {"sort", algorithm::sort, input::keys, both},
                             {"sort-pairs", algorithm::sort_pairs, input::keys, both},
                             {"sort-compared", algorithm::sort_compared, input::keys, both},
                             {"top-k", algorithm::top_k, input::keys, cub},
                             {"merge", algorithm::merge, input::two_sorted, both},
                             {"intersection", algorithm::intersection, input::two_sorted, thrust},
                             {"search", algorithm::search, input::needles, both},
                             {"histogram", algorithm::histogram, input::keys, cub}};

struct dice {
  std::mt19937_64 random;

  int below(size_t limit) { return static_cast<int>(random() % limit); }
  bool toss() { return below(2) == 0; }

  /// Each power of two between the ends is as likely.
  int spread(int64_t low, int64_t high) {
    return static_cast<int>(
        std::lround(std::exp2(std::uniform_real_distribution(std::log2(low), std::log2(high))(random))));
  }

  int size(int64_t most) {
    const int any = spread(64, most);
    return below(4) == 0 && std::bit_ceil<uint32_t>(any) <= most
               ? static_cast<int>(std::bit_ceil<uint32_t>(any))
               : any;
  }

  int shift(int alignment) { return toss() ? 0 : alignment * below(most_shift / alignment); }

  distribution lengths(int size) {
    if (below(3) == 0) return std::vector{power_law, mostly_empty, two_halves}[below(3)];
    const int mean = spread(2, std::min(size, 1 << 20));
    return toss() ? with_mean(mean) : all_of(mean);
  }
};

/// Draws what only some algorithms take, and describes it.
std::string draw_details(trial& t, dice& roll, int64_t most_items) {
  call& c = t.shape;
  const std::string keys = std::string(", ") + test::key_patterns[t.pattern].name;
  switch (t.reads) {
    case input::summed: return "";
    case input::tested:
      c.amount = std::array{0, 3, 32, 128, 253, 256}[roll.below(6)];
      return ", " + spell(c.amount) + " of 256 pass";
    case input::one_hit:
      c.amount = 128, t.hit = roll.toss() ? c.size : roll.spread(1, c.size) - 1;
      return t.hit == c.size ? ", no hit" : ", hit at " + spell(t.hit);
    case input::two_sorted:
    case input::needles:
      c.other_size = roll.toss() ? c.size : roll.size(most_items);
      return " and " + spell(c.other_size) + keys;
    case input::keys:
      if (c.what == algorithm::top_k) c.amount = roll.spread(1, std::min(c.size / 2, 1 << 14));
      if (c.what == algorithm::histogram) c.amount = roll.spread(2, t.item.bytes == 1 ? 256 : 1 << 16);
      return (c.amount > 0 ? " to " + spell(c.amount) : "") + keys;
    default:
      t.lengths = roll.lengths(c.size);
      return ", " + t.lengths.name + (t.reads == input::key_segments ? keys : "");
  }
}

}  // namespace

trial draw(uint64_t seed) {
  dice roll{std::mt19937_64(seed)};
  trial t{};
  const entry* chosen = nullptr;
  do {
    t.item = item_types()[roll.below(item_types().size())];
    chosen = &entries[roll.below(std::size(entries))];
  } while (!t.item.has(chosen->what));
  t.by = chosen->peers == both  ? interface(roll.below(3))
         : roll.toss()          ? interface::native
         : chosen->peers == cub ? interface::cub
                                : interface::thrust;

  const int64_t most_items = most_bytes / std::max(t.item.bytes, 4);
  t.reads = chosen->reads;
  t.shape.what = chosen->what;
  t.shape.size = roll.size(most_items);
  t.shape.blocking = t.by == interface::thrust || chosen->peers == thrust;
  t.in_shift = roll.shift(t.item.alignment);
  // CUB 3.5 transforms some items of 16 aligned bytes wrongly if they start within a line.
  if (t.shape.what == algorithm::transform && t.item.alignment == 16) t.in_shift = 0;
  t.out_shift = roll.shift(t.item.alignment);
  t.pattern = roll.below(4) == 0 ? 0 : roll.below(std::size(test::key_patterns));
  t.seed = roll.random();

  const std::string details = draw_details(t, roll, most_items);
  constexpr const char* interfaces[] = {"native", "cub", "thrust"};
  t.name = std::string(chosen->name) + " " + interfaces[static_cast<int>(t.by)] + " " + t.item.name + " " +
           spell(t.shape.size) + details + ", in +" + spell(t.in_shift) + " out +" + spell(t.out_shift);
  return t;
}

}  // namespace bench::hunt
