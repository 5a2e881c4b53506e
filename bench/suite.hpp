// Runs rows side by side, checks them, and reports them.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "measure.hpp"

namespace bench {

struct row {
  std::string name{};
  double ours;
  double peer;
  double floor;
  double target = 0;  ///< the most that `ours` may be, never above 1.03 times `peer`
  bool agrees = true;
};

/// A row's own target: the least of those that are set.
struct goal {
  double of_floor = 0;
  double speedup = 0;
  double published = 0;  ///< a time that also counts as meeting `of_floor`
};

class suite {
 public:
  using maker = std::function<run(const problem&)>;

  /// Runs the rows whose names match the regular expression `filter`.
  suite(std::string filter, uint64_t seed);

  bool wants(const std::string& name) const;

  /// Times both sides on the device and compares their `out_bytes`. `moved` is the bytes that the floor
  /// counts.
  void compare(const std::string& name, const maker& ours, const maker& peer, problem given,
               int64_t out_bytes, int64_t moved, goal wanted);

  /// Items of this type, the same for every row.
  const void* input(type item);
  void add(row measured, goal wanted);
  /// Adds the row that `measure` gives, if it is wanted. An exception is reported, and the run goes on.
  void attempt(const std::string& name, const std::function<row()>& measure);

  void save(const std::string& path) const;
  /// The worst rows come first.
  void print() const;
  /// Throws if any row failed.
  void verify() const;

  stopwatch clock;
  std::mt19937_64 random;

 private:
  std::string filter_;
  uint64_t seed_;
  std::string card_;
  std::shared_ptr<char> in_, our_out_, peer_out_;
  int filled_with_ = -1;
  std::vector<row> rows_;
  std::string failures_;
};

/// The largest input, in items.
inline constexpr int64_t large = int64_t{1} << 28;

void add_warp_rows(suite& rows);
void add_whole_rows(suite& rows);
void add_host_rows(suite& rows);
void add_fixed_rows(suite& rows);
void add_listed_rows(suite& rows);
void add_pass_rows(suite& rows);
void add_sort_rows(suite& rows);
void add_placing_rows(suite& rows);
void add_workload_rows(suite& rows);
void add_published_rows(suite& rows, const std::string& path);

}  // namespace bench
