// Interleaves the threads of several blocks in seeded random order, and reports those that can never go on.
#include <bit>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <emulator/emulator.hpp>
#include <memory>
#include <random>
#include <utility>
#include <vector>

// Fake stacks do not follow fibers.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:allocator_may_return_null=1";
}

namespace emulator {
namespace {

namespace context = boost::context;

/// Reuses stacks, each of which has a guard page.
struct stack_allocator {
  static inline std::vector<context::stack_context> spare;

  static context::stack_context allocate() {
    if (spare.empty()) return context::protected_fixedsize_stack(size_t{256} << 10).allocate();
    const context::stack_context stack = spare.back();
    spare.pop_back();
    return stack;
  }
  static void deallocate(context::stack_context& stack) { spare.push_back(stack); }
};

struct copy {
  void* to;
  const void* from;
  size_t bytes;
};

struct block;

struct warp {
  block* owner = nullptr;
  uint32_t existing = 0;
  uint32_t runnable = 0;
  uint32_t in_collective = 0;
};

struct thread {
  int index = 0;
  warp* in = nullptr;
  context::fiber self;
  collective kind{};
  uint32_t mask = 0;
  uint64_t word = 0;
  meeting met{};
  std::vector<copy> copies;

  uint32_t bit() const { return 1u << index % 32; }
};

struct block {
  int index = 0;
  int running = 0;
  int in_barrier = 0;
  bool votes = false;
  bool last_votes = false;
  std::unique_ptr<void, decltype(&std::free)> shared{nullptr, std::free};
  std::vector<warp> warps;
  std::vector<thread> threads;

  thread& lane_of(const warp& in, int lane) { return threads[(&in - warps.data()) * 32 + lane]; }
};

const grid* current_grid = nullptr;
thread* current = nullptr;
context::fiber scheduler;
int64_t fruitless_spins = 0;

void suspend() { scheduler = std::move(scheduler).resume(); }

void start(block& made, int index) {
  made.index = index;
  made.running = current_grid->threads;
  void* shared = nullptr;
  if (posix_memalign(&shared, std::max(current_grid->shared_alignment, sizeof(void*)),
                     current_grid->shared_bytes) != 0)
    std::abort();
  made.shared.reset(std::memset(shared, junk, current_grid->shared_bytes));
  made.warps.assign((made.running + 31) / 32, warp{&made});
  made.threads.resize(made.running);
  for (int i = 0; i < made.running; ++i) {
    thread& each = made.threads[i];
    each.index = i;
    each.in = &made.warps[i / 32];
    each.in->runnable = each.in->existing |= each.bit();
    each.self = {std::allocator_arg, stack_allocator{}, [shared](context::fiber&& from) {
                   scheduler = std::move(from);
                   current_grid->body(shared);
                   if (!current->copies.empty()) fail("a thread ended with an asynchronous copy in flight");
                   current->in->runnable &= ~current->bit();
                   --current->in->owner->running;
                   fruitless_spins = 0;
                   return std::move(scheduler);
                 }};
  }
}

[[noreturn]] void report_stuck(const std::deque<block>& resident) {
  for (const block& each : resident) {
    for (const warp& stuck : each.warps) {
      if (stuck.in_collective != 0) fail("lanes are missing from a collective");
    }
  }
  fail("deadlock: threads are missing from a barrier");
}

}  // namespace

void run(const grid& launched) {
  static uint64_t launches = 0;
  std::minstd_rand random(config.seed + 7919 * launches++);
  current_grid = &launched;
  std::deque<block> resident(std::min(config.resident_blocks, launched.blocks));
  std::vector<warp*> ready;
  for (int started = 0;;) {
    ready.clear();
    bool unfinished = false;
    for (block& each : resident) {
      if (each.running == 0 && started < launched.blocks) start(each, started++);
      unfinished |= each.running > 0;
      for (warp& candidate : each.warps) {
        if (candidate.runnable != 0) ready.push_back(&candidate);
      }
    }
    if (!unfinished) return;
    if (ready.empty()) report_stuck(resident);

    // Long bursts let one warp get far ahead of the others.
    warp& chosen = *ready[random() % ready.size()];
    for (uint64_t burst = 1u << random() % 11; burst > 0 && chosen.runnable != 0; --burst) {
      const int turn = static_cast<int>(random() % 32);
      current =
          &chosen.owner->lane_of(chosen, (std::countr_zero(std::rotr(chosen.runnable, turn)) + turn) % 32);
      current->self = std::move(current->self).resume();
    }
  }
}

int thread_index() { return current->index; }
int block_index() { return current->in->owner->index; }
int block_count() { return current_grid->blocks; }

const meeting& meet(collective kind, uint32_t mask, uint64_t word) {
  thread& self = *current;
  warp& in = *self.in;
  if ((mask & self.bit()) == 0) fail("a lane is not in the mask of its own collective");
  self.kind = kind;
  self.mask = mask;
  self.word = word;
  in.in_collective |= self.bit();
  in.runnable &= ~self.bit();
  fruitless_spins = 0;

  meeting met;
  met.present = mask & in.existing;
  if ((met.present & ~in.in_collective) == 0) {
    met.words.fill(junk * 0x0101'0101'0101'0101u);
    for (uint32_t left = met.present; left != 0; left &= left - 1) {
      const thread& other = in.owner->lane_of(in, std::countr_zero(left));
      if (other.kind != kind || other.mask != mask)
        fail("lanes are missing from a collective: they wait in another");
      met.words[std::countr_zero(left)] = other.word;
    }
    for (uint32_t left = met.present; left != 0; left &= left - 1)
      in.owner->lane_of(in, std::countr_zero(left)).met = met;
    in.in_collective &= ~met.present;
    in.runnable |= met.present;
  }
  suspend();
  return self.met;
}

uint32_t ballot(bool vote, uint32_t mask) {
  const meeting& met = meet(collective::ballot, mask, vote);
  uint32_t votes = 0;
  for (int lane = 0; lane < 32; ++lane) votes |= static_cast<uint32_t>(met.words[lane] & 1) << lane;
  return votes & met.present;
}

bool barrier(bool vote) {
  block& owner = *current->in->owner;
  owner.votes |= vote;
  current->in->runnable &= ~current->bit();
  fruitless_spins = 0;
  if (++owner.in_barrier == current_grid->threads) {
    owner.in_barrier = 0;
    owner.last_votes = std::exchange(owner.votes, false);
    for (warp& each : owner.warps) each.runnable = each.existing;
  }
  suspend();
  return owner.last_votes;
}

void yield(bool spinning) {
  fruitless_spins = spinning ? fruitless_spins + 1 : 0;
  if (fruitless_spins > 2'000'000) fail("deadlock: every thread that can run is spinning");
  suspend();
}

void start_copy(void* to, const void* from, size_t bytes) {
  if ((reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from)) % bytes != 0)
    fail("a copy is misaligned");
  current->copies.push_back({to, from, bytes});
}

void finish_copies() {
  for (const copy& each : current->copies) std::memcpy(each.to, each.from, each.bytes);
  current->copies.clear();
}

void fail(const char* cause) {
  std::fprintf(stderr, "emulator: %s (seed %llu)\n", cause, static_cast<unsigned long long>(config.seed));
  std::_Exit(1);
}

}  // namespace emulator
