// The calls on runs of equal keys.
#include <impel/algorithm/by_key.hpp>
#include <impel/algorithm/unique.hpp>
#include <operators.hpp>

using namespace impel;
using namespace impel::c;

namespace {

/// Like `with_bits`, but calls `visit(keys, keys_out, equal)`. The CPU takes all widths through one type.
template <class Policy, class Visit>
void with_keys(const Policy&, const impel_array& keys, const impel_array& keys_out, const Visit& visit) {
  if constexpr (Policy::runs_on == back_end::cuda) {
    with_bits(keys.type, [&]<class Bits> { visit(as<Bits>(keys), as<Bits>(keys_out), same_key{keys.type}); });
  } else {
    const auto equal = [type = keys.type](uint64_t a, uint64_t b) {
      bool same = a == b;
      if (is_float(type)) with_bits(type, [&]<class Bits> { same = same_key{type}(Bits(a), Bits(b)); });
      return same;
    };
    visit(read_as<uint64_t>(as_unsigned(keys)), write_from<uint64_t>(as_unsigned(keys_out)), equal);
  }
}

void check_values(const impel_array& keys, const impel_array& values) {
  require(values.size == keys.size, "there must be as many values as keys");
}

}  // namespace

impel_status impel_scan_by_key(impel_policy policy, impel_array keys, impel_array values, impel_operator op,
                               impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    check_values(keys, values);
    check_output(out, keys.size, {values, keys}, true);
    fold(call, values, op, out).run([&](const auto& on, auto from, auto to, auto combine, auto) {
      with_keys(on, keys, {}, [&](auto runs, auto, auto equal) {
        inclusive_scan_by_key(on, runs, from, to, equal, combine);
      });
    });
  });
}

impel_status impel_reduce_by_key(impel_policy policy, impel_array keys, impel_array values, impel_operator op,
                                 impel_array keys_out, impel_array totals, int64_t* count) {
  return serve(__func__, policy, [&](request& call) {
    check_values(keys, values);
    check_like(keys_out, keys);
    check_output(keys_out, keys.size, {keys, values});
    check_output(totals, keys.size, {keys, values, keys_out});
    int64_t* const answer = call.place_for(count);
    fold(call, values, op, totals).run([&](const auto& on, auto from, auto to, auto combine, auto) {
      with_keys(on, keys, keys_out, [&](auto runs, auto firsts, auto equal) {
        reduce_by_key_into(on, runs, answer, from, firsts, to, equal, combine);
      });
    });
  });
}

impel_status impel_unique(impel_policy policy, impel_array keys, impel_array keys_out,
                          const impel_array* lengths, int64_t* count) {
  return serve(__func__, policy, [&](request& call) {
    check_like(keys_out, keys);
    check_output(keys_out, keys.size, {keys});
    if (lengths) check_indices(*lengths), check_output(*lengths, keys.size, {keys, keys_out});
    int64_t* const answer = call.place_for(count);
    call.run([&](const auto& on) {
      with_keys(on, keys, keys_out, [&](auto runs, auto firsts, auto equal) {
        lengths ? run_length_encode_into(on, runs, answer, firsts, as<int64_t>(*lengths), equal)
                : unique_copy_into(on, runs, answer, firsts, equal);
      });
    });
  });
}

impel_status impel_unique_by_key(impel_policy policy, impel_array keys, impel_array values,
                                 impel_array keys_out, impel_array values_out, int64_t* count) {
  return serve(__func__, policy, [&](request& call) {
    check_values(keys, values);
    check_like(keys_out, keys), check_like(values_out, values);
    check_output(keys_out, keys.size, {keys, values});
    check_output(values_out, keys.size, {keys, values, keys_out});
    int64_t* const answer = call.place_for(count);
    call.run([&](const auto& on) {
      with_keys(on, keys, keys_out, [&](auto runs, auto firsts, auto equal) {
        with_keys(on, values, values_out, [&](auto from, auto to, auto) {
          unique_by_key_copy_into(on, runs, answer, from, firsts, to, equal);
        });
      });
    });
  });
}
