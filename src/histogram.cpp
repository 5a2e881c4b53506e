#include <device/bins.hpp>
#include <impel/algorithm/histogram.hpp>
#include <impel/algorithm/reduce.hpp>
#include <impel/algorithm/transform.hpp>
#include <optional>
#include <request.hpp>

using namespace impel;
using namespace impel::c;
using namespace impel::c::bins;

namespace {

/// Returns the number of bins in a row.
int check_histogram(const impel_array& samples, const impel_array* weights, int64_t rows,
                    const impel_array& edges, const impel_array& counts) {
  check(edges);
  const int count = detail::checked_bins("impel", edges.size - 1);
  require(0 <= rows && rows <= detail::most_bins / count, "the rows have more than 2^31 - 1 bins together");
  require(rows == 0 ? samples.size == 0 : samples.size % rows == 0, "the samples must fill rows of one size");
  weights ? require(weights->size == samples.size, "there must be as many weights as samples")
          : check_indices(counts);
  check_output(counts, rows * count, {samples, edges, weights ? *weights : impel_array{}});
  return count;
}

/// The edges, once the range is known or on its way.
even_edges even_edges_for(request& call, const impel_array& samples, const double* range,
                          const impel_array& out) {
  require_type(is_float(out.type) && out.type != IMPEL_BFLOAT16, "even edges must be IEEE floats");
  spacing bins{static_cast<int>(out.size - 1), IMPEL_FLOAT64, out.type};
  range ? bins.set_range(range[0], range[1]) : bins.set_range(0, 1);
  require(bins.is_valid(), "the range must be finite, and must not decrease");
  if (range || samples.size == 0) return {bins, nullptr};

  bins.working = out.type;
  const write_estimates writer{
      bins, static_cast<estimates*>(call.temporary(IMPEL_UINT8, sizeof(estimates)).data), call.fault()};
  call.run([&](const auto& on) {
    with_number(samples.type, [&]<class T> {
      using real = detail::real_t<T>;
      const extent<real> none{detail::extreme<real>(true), detail::extreme<real>(false)};
      transform_reduce_into(on, as<T>(samples), tabulate_output_iterator(writer), none, span_samples<real>{},
                            span_samples<real>{});
    });
  });
  return {bins, writer.found};
}

template <class Real>
find_even<Real> bin_finder(const even_edges& edges) {
  find_even<Real> finder{edges.given.estimate<Real>(), nullptr, edges};
  if (!edges.found) return finder;
  if constexpr (same<Real, float>) {
    finder.found = &edges.found->narrow;
  } else {
    finder.found = &edges.found->wide;
  }
  return finder;
}

/// None where only `find_even` will do.
template <class Real>
std::optional<find_by_nearest<Real>> quick_finder(const even_edges& edges) {
  const spacing& bins = edges.given;
  const auto estimate = bins.estimate<Real>();
  if (edges.found || width_of(bins.stored) != sizeof(Real) || !(estimate.margin < Real{0.25})) return {};
  const Real beyond = std::nextafter(static_cast<Real>(bins.high), detail::extreme<Real>(true));
  return {{estimate, bins.low, bins.step, beyond, static_cast<uint32_t>(bins.count)}};
}

}  // namespace

impel_status impel_histogram(impel_policy policy, impel_array samples, const impel_array* weights,
                             impel_array edges, impel_array counts) {
  return serve(__func__, policy, [&](request& call) {
    const int count = check_histogram(samples, weights, 1, edges, counts);
    const auto run = [&]<class Level> {
      const auto levels =
          transformed(counting(int64_t{0}, edges.size), read_edge<Level>{read_as<Level>(edges).first, count});
      call.run([&](const auto& on) {
        weights ? histogram(on, read_as<Level>(samples), read_as<double>(*weights),
                            impel::bins::edges(levels), write_from<double>(counts))
                : histogram(on, read_as<Level>(samples), impel::bins::edges(levels), as<int64_t>(counts));
      });
    };
    // As in NumPy, the two meet as doubles unless an integer type holds both.
    const auto holds_both = [&](impel_type first, impel_type last) {
      return first <= detail::least(samples.type, edges.type) &&
             detail::most(samples.type, edges.type) <= last;
    };
    if (holds_both(IMPEL_BOOL, IMPEL_UINT32)) return run.operator()<int64_t>();
    holds_both(IMPEL_UINT8, IMPEL_UINT64) ? run.operator()<uint64_t>() : run.operator()<double>();
  });
}

impel_status impel_histogram_even(impel_policy policy, impel_array samples, const impel_array* weights,
                                  int64_t rows, const double* range, impel_array edges, impel_array counts) {
  return serve(__func__, policy, [&](request& call) {
    const int count = check_histogram(samples, weights, rows, edges, counts);
    check_output(edges, edges.size, {samples, weights ? *weights : impel_array{}});
    counts.size = rows * count;
    const write_edges writer{even_edges_for(call, samples, range, edges), {edges.data, edges.type}};
    const auto and_edges = [&]<class Output>(Output totals) {
      return first_n(tabulate_output_iterator(write_cell<Output>{totals, writer}), counts.size);
    };
    call.run([&](const auto& on) {
      if (rows == 0) return static_cast<void>(for_each(on, counting(int64_t{0}, int64_t{count}), writer));
      if (rows == 1 && !weights) {
        return with_number(samples.type, [&]<class T> {
          const auto count_with = [&](auto finder) {
            bincount(on, transformed(as<T>(samples), finder), and_edges(as<int64_t>(counts).first));
          };
          const auto quick = quick_finder<detail::real_t<T>>(writer.edges);
          quick ? count_with(*quick) : count_with(bin_finder<detail::real_t<T>>(writer.edges));
        });
      }
      const auto cells = transformed(
          counting(int64_t{0}, samples.size),
          find_in_row{read_as<double>(samples).first, samples.size / rows, bin_finder<double>(writer.edges)});
      weights ? bincount(on, cells, read_as<double>(*weights), and_edges(write_from<double>(counts).begin()))
              : bincount(on, cells, and_edges(as<int64_t>(counts).first));
    });
  });
}
