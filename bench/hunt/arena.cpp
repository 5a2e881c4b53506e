#include "arena.hpp"

#include <cstring>

namespace bench::hunt {
namespace {

/// Room for a shift, and for a guard after the last item.
constexpr int64_t margin = 4 * most_shift;

std::shared_ptr<char> pinned_bytes(size_t bytes) {
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped));
  return {static_cast<char*>(memory), cudaFreeHost};
}

void set_bytes(void* to, int value, int64_t bytes) { check(cudaMemsetAsync(to, value, bytes, nullptr)); }

void copy_bytes(void* to, const void* from, int64_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, nullptr));
  check(cudaDeviceSynchronize());
}

/// As much of each output as a call might write, with its margins.
int64_t items_span(const trial& t, const call& c) {
  return (int64_t{c.size} + c.other_size) * t.item.bytes + margin;
}
int64_t words_span(const call& c) { return 4 * int64_t{std::max({c.size, c.other_size, c.amount})} + margin; }

/// The least that a call must read and write, if it keeps `count` items.
int64_t bytes_moved(const trial& t, const call& c, int64_t count) {
  const int64_t each = t.item.bytes, size = c.size, others = c.other_size, all = size * each;
  switch (c.what) {
    using enum algorithm;
    case reduce:
    case min_element: return all;
    case find: return t.hit * each;
    case select:
    case unique: return all + count * each;
    case reduce_by_key: return (size + count) * (each + 4);
    case scan_by_key: return 2 * all + 4 * size;
    case reduce_segments: return all + others * (each + 4);
    case scan_segments:
    case sort_segments: return 2 * all + 4 * others;
    case sort_pairs: return 2 * size * (each + 4);
    case top_k: return all + c.amount * each;
    case histogram: return all + 4 * c.amount;
    case merge: return 2 * (size + others) * each;
    case intersection: return (size + others + count) * each;
    case search: return others * (each + 4) + std::min(size, others) * each;
    default: return 2 * all;
  }
}

}  // namespace

arena::arena(const stopwatch& clock)
    : clock_(clock),
      in_(device_bytes(most_bytes + margin)),
      other_(device_bytes(most_bytes + margin)),
      words_(device_bytes(most_bytes + margin)),
      spare_(device_bytes(most_bytes)),
      device_answer_(device_bytes(2 * answer_bytes)),
      host_answer_(pinned_bytes(2 * answer_bytes)),
      ours_{device_bytes(2 * most_bytes + margin), device_bytes(most_bytes + margin), {}},
      theirs_{device_bytes(2 * most_bytes + margin), device_bytes(most_bytes + margin), {}} {}

/// By the peer, so that a fault in Impel's sort spoils no other row.
void arena::sort(const trial& t, void* from, void* to, int size) const {
  call c;
  c.what = algorithm::sort_compared, c.size = size, c.in = from, c.out = to;
  const run sorting = t.item.peer_cub(c);
  sorting(nullptr);
  check(cudaDeviceSynchronize());
}

call arena::prepare(const trial& t) {
  call c = t.shape;
  c.in = in_.get() + t.in_shift;
  c.words = reinterpret_cast<uint32_t*>(words_.get()) + t.in_shift / t.item.alignment % 4;
  if (t.reads >= input::runs) {
    std::mt19937_64 random(t.seed);
    const std::vector<int> offsets = t.lengths.offsets(c.size, random);
    offsets_ = upload(offsets.data(), std::ssize(offsets));
    c.offsets = offsets_.get(), c.other_size = static_cast<int>(offsets.size()) - 1;
    if (t.reads <= input::keyed) t.item.fill_runs(c);
  }

  const auto fill_sorted = [&](void* to, int size, uint64_t seed) {
    t.item.fill(spare_.get(), size, t.pattern, seed);
    sort(t, spare_.get(), to, size);
  };
  switch (t.reads) {
    case input::runs: break;
    case input::tested: t.item.fill(c.in, c.size, 0, t.seed); break;
    case input::one_hit:
      set_bytes(c.in, 0xc0, int64_t{c.size} * t.item.bytes);
      set_bytes(static_cast<char*>(c.in) + int64_t{t.hit} * t.item.bytes, 0, t.item.bytes);
      break;
    case input::two_sorted:
    case input::needles:
      // CUB 3.5 gives some wrong places for needles of 16 aligned bytes that start within a line.
      c.other = other_.get() + (t.reads == input::needles && t.item.alignment == 16 ? 0 : t.in_shift);
      fill_sorted(c.in, c.size, t.seed);
      t.reads == input::needles ? t.item.fill(c.other, c.other_size, t.pattern, t.seed + 1)
                                : fill_sorted(c.other, c.other_size, t.seed + 1);
      break;
    case input::keys:
    case input::key_segments: t.item.fill(c.in, c.size, t.pattern, t.seed); break;
    default: t.item.fill(c.in, c.size, -1, t.seed);
  }
  // Records are sorted by their words. Beside numbers, the words are values, which must show a change of
  // order.
  if (c.what == algorithm::sort_pairs)
    t.item.fill_words(c.words, c.size, t.item.has(algorithm::sort) ? 0 : t.pattern, t.seed + 1);
  return c;
}

double arena::time(const trial& t, side make, call c, outputs& to) {
  c.out = to.items.get() + t.out_shift;
  c.words_out = reinterpret_cast<uint32_t*>(to.words.get()) + t.out_shift / t.item.alignment % 4;
  c.answer = reinterpret_cast<int64_t*>((c.blocking ? host_answer_ : device_answer_).get());
  set_bytes(to.items.get(), 0x55, items_span(t, c));
  set_bytes(to.words.get(), 0x55, words_span(c));
  std::memset(to.answer, 0x55, answer_bytes);
  copy_bytes(c.answer, to.answer, answer_bytes);

  const auto unsort = [&] {
    if (c.what < algorithm::sort || c.what > algorithm::sort_compared) return;
    copy_bytes(c.out, c.in, int64_t{c.size} * t.item.bytes);
    if (c.what == algorithm::sort_pairs) copy_bytes(c.words_out, c.words, 4 * int64_t{c.size});
  };
  const double taken = c.blocking ? clock_.on_host(make(c), unsort) : clock_.on_device(make(c));

  copy_bytes(to.answer, c.answer, answer_bytes);
  if (c.what == algorithm::top_k) {  // the peer leaves them in any order
    sort(t, c.out, spare_.get(), c.amount);
    copy_bytes(c.out, spare_.get(), c.amount * t.item.bytes);
  }
  return taken;
}

bool arena::same_results(const trial& t, const call& c) const {
  return std::ranges::equal(ours_.answer, theirs_.answer) &&
         same_bytes(ours_.items.get(), theirs_.items.get(), items_span(t, c)) &&
         same_bytes(ours_.words.get(), theirs_.words.get(), words_span(c));
}

outcome arena::measure(const trial& t) {
  call c = prepare(t);
  outcome found{};
  found.times.peer = time(t, c.blocking ? t.item.peer_thrust : t.item.peer_cub, c, theirs_);

  // The pool keeps enough for the others.
  if (c.size * (t.item.bytes + int64_t{4}) > 128 << 20) c.scratch = std::make_shared<recycled>();
  found.times.ours = found.native = time(t, t.item.native, c, ours_);
  if (t.by == interface::native) {
    found.times.agrees = same_results(t, c);
  } else {
    if (!same_results(t, c)) throw std::runtime_error("the native call's results differ");
    found.times.ours = time(t, c.blocking ? t.item.thrust : t.item.cub, c, ours_);
    found.times.agrees = same_results(t, c);
  }

  int64_t count = 0;
  std::memcpy(&count, theirs_.answer, sizeof(count));
  found.moved = bytes_moved(t, c, count);
  found.times.floor = clock_.floor(found.moved) + (c.blocking ? clock_.launch_and_wait - clock_.launch : 0);
  return found;
}

}  // namespace bench::hunt
