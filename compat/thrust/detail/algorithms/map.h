// The algorithms that treat each item by itself.
#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/algorithm/copy.hpp>
#include <impel/algorithm/fill.hpp>
#include <impel/algorithm/gather.hpp>
#include <impel/algorithm/replace.hpp>
#include <impel/algorithm/transform.hpp>

IMPEL_THRUST_BEGIN

namespace detail {

/// For `for_each` over a zip of an index, a stencil and inputs: writes `function(inputs...)` if the stencil
/// passes.
template <class Output, class Function, class Predicate>
struct transform_in_place {
  Output output;
  mutable Function function;
  mutable Predicate predicate;

  IMPEL_CALLS_ANYWHERE
  template <class Stencil, class... Items>
  IMPEL_HOST_DEVICE void operator()(int64_t index, Stencil& stencil, Items&... items) const {
    if (predicate(stencil)) impel::detail::store(output, index, function(items...));
  }
};

/// Thrust gives a function the items themselves, whose addresses it may use.
IMPEL_CALLS_ANYWHERE
template <class Native, class Output, class Function, class Predicate, class... Inputs>
IMPEL_HOST_DEVICE Output transform_references(const Native& on, int64_t size, const Output& output,
                                              const Function& function, const Predicate& predicate,
                                              const Inputs&... inputs) {
  using action = transform_in_place<lowered_t<const Output>, decltype(impel::detail::on<Native>(function)),
                                    decltype(impel::detail::on<Native>(predicate))>;
  const impel::zip_iterator all(impel::counting_iterator<int64_t>(0), inputs...);
  impel::for_each(
      on, impel::first_n(all, size),
      impel::zip_function<action>{{impel::detail::lower(output), impel::detail::on<Native>(function),
                                   impel::detail::on<Native>(predicate)}});
  return output + size;
}

/// One of the library's operators, applied to numbers.
template <class Function, class... Its>
concept arithmetic =
    one_of<Function, plus<>, minus<>, multiplies<>, divides<>, negate<>, minimum<>, maximum<>> &&
    (std::is_arithmetic_v<it_value_t<Its>> && ...);

/// Whether a function cannot tell that it gets copies of these iterators' items.
template <class Function, class... Its>
concept copies_suffice = takes_copies<Function> || arithmetic<Function, Its...> ||
                         (same<it_reference_t<Its>, it_value_t<Its>> && ...);

IMPEL_CALLS_ANYWHERE
template <class Native, class Output, class Function, class It, class... Others>
IMPEL_HOST_DEVICE Output transform_all(const Native& on, const It& first, const It& last,
                                       const Output& output, const Function& function,
                                       const Others&... others) {
  if constexpr (!serial<Native> && copies_suffice<Function, It, Others...>) {
    return impel::transform(on, detail::range(first, last), others..., output, function);
  } else {
    return detail::transform_references(on, last - first, output, function, impel::identity{},
                                        impel::constant_iterator(true), first, others...);
  }
}

template <class T>
struct sequence_item {
  T first, step;

  IMPEL_ANYWHERE T operator()(int64_t index) const {
    if constexpr (impel::detail::scalar<T>) {
      return impel::detail::arithmetic_sequence<T>{first, step}(index);
    } else {
      return first + step * static_cast<size_t>(index);
    }
  }
};

namespace calls {

struct for_each {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& function) {
    return impel::for_each(on, detail::range(first, last), function);
  }
};

struct transform {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& function) {
    return detail::transform_all(on, first, last, output, function);
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& others,
                                 const auto& output, const auto& function) {
    return detail::transform_all(on, first, last, output, function, others);
  }
};

struct transform_if {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& function, const auto& predicate) {
    return run(on, first, last, first, output, function, predicate);
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& stencil,
                                 const auto& output, const auto& function, const auto& predicate) {
    return detail::transform_references(on, last - first, output, function, predicate, stencil, first);
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& others,
                                 const auto& stencil, const auto& output, const auto& function,
                                 const auto& predicate) {
    return detail::transform_references(on, last - first, output, function, predicate, stencil, first,
                                        others);
  }
};

// These return nothing in Thrust.
#define IMPEL_THRUST_WITHOUT_RESULT(name)                                               \
  struct name {                                                                         \
    IMPEL_ANYWHERE static void run(const auto& on, const auto& first, const auto& last, \
                                   const auto&... rest) {                               \
      impel::name(on, detail::range(first, last), rest...);                             \
    }                                                                                   \
  };
IMPEL_THRUST_WITHOUT_RESULT(fill)
IMPEL_THRUST_WITHOUT_RESULT(generate)
IMPEL_THRUST_WITHOUT_RESULT(tabulate)
IMPEL_THRUST_WITHOUT_RESULT(replace)
IMPEL_THRUST_WITHOUT_RESULT(replace_if)
#undef IMPEL_THRUST_WITHOUT_RESULT

struct uninitialized_fill {
  IMPEL_CALLS_ANYWHERE
  template <class It>
  IMPEL_HOST_DEVICE static void run(const auto& on, const It& first, const It& last, const auto& value) {
    if constexpr (contiguous<It>) {
      impel::uninitialized_fill(on, detail::range(first, last), value);
    } else {
      fill::run(on, first, last, value);
    }
  }
};

struct sequence {
  IMPEL_CALLS_ANYWHERE
  template <class It, class T = it_value_t<It>>
  IMPEL_HOST_DEVICE static void run(const auto& on, const It& first, const It& last, const T& start = T(0),
                                    const T& step = T(1)) {
    tabulate::run(on, first, last, sequence_item<T>{start, step});
  }
};

}  // namespace calls
}  // namespace detail

IMPEL_THRUST_ALGORITHM(for_each, 3, 3)
IMPEL_THRUST_COUNTED(for_each, 3, 3)
IMPEL_THRUST_ALGORITHM(transform, 4, 5)
IMPEL_THRUST_COUNTED(transform, 4, 5)
IMPEL_THRUST_ALGORITHM(transform_if, 5, 7)
IMPEL_THRUST_COUNTED(transform_if, 5, 7)
IMPEL_THRUST_ALGORITHM(fill, 3, 3)
IMPEL_THRUST_COUNTED(fill, 3, 3)
IMPEL_THRUST_ALGORITHM(uninitialized_fill, 3, 3)
IMPEL_THRUST_COUNTED(uninitialized_fill, 3, 3)
IMPEL_THRUST_ALGORITHM(generate, 3, 3)
IMPEL_THRUST_COUNTED(generate, 3, 3)
IMPEL_THRUST_ALGORITHM(tabulate, 3, 3)
IMPEL_THRUST_ALGORITHM(sequence, 2, 4)
IMPEL_THRUST_ALGORITHM(replace, 4, 4)
IMPEL_THRUST_ALGORITHM(replace_if, 4, 5)
IMPEL_THRUST_FORWARD(replace_copy, 5, 5)
IMPEL_THRUST_FORWARD(replace_copy_if, 5, 6)
IMPEL_THRUST_FORWARD(gather, 4, 4)
IMPEL_THRUST_FORWARD(gather_if, 5, 6)
IMPEL_THRUST_FORWARD(scatter, 4, 4)
IMPEL_THRUST_FORWARD(scatter_if, 5, 6)

IMPEL_THRUST_END
