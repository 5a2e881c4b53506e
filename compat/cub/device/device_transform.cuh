// Writes a function of the items at each index of any number of inputs.
#pragma once

#include <cub/detail/call.cuh>
#include <cuda/std/array>
#include <cuda/std/tuple>
#include <impel/algorithm/transform.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_cuda_tuple = false;
template <class... Ts>
inline constexpr bool is_cuda_tuple<::cuda::std::tuple<Ts...>> = true;

template <class T>
concept iterator_or_tuple = any_iterator<T> || is_cuda_tuple<T>;

struct no_arguments {};

/// One iterator or a tuple of them, as one whose items are the arguments of a function.
template <bool Copies, class In>
auto arguments_from(const In& in) {
  const auto zip = [](const auto&... each) {
    if constexpr (sizeof...(each) == 0) {
      return ::impel::constant_iterator(no_arguments{});
    } else {
      return ::impel::zip_iterator<lib::remove_cvref_t<decltype(each)>...>(each...).with_bases(
          native::lowering<Copies>{});
    }
  };
  if constexpr (is_cuda_tuple<In>) {
    return ::cuda::std::apply(zip, in);
  } else {
    return zip(in);
  }
}

/// A function whose parameters are references that are not const gets copies of constant items.
template <class Function>
struct passing {
  Function& function;

  template <class... Items>
  IMPEL_DEVICE decltype(auto) operator()(Items&... items) const {
    if constexpr (requires { function(items...); }) {
      return function(items...);
    } else {
      return with_copies(items...);
    }
  }

  template <class... Items>
  IMPEL_DEVICE auto with_copies(Items... items) const {
    return function(items...);
  }
};

template <class Function>
struct spreading {
  mutable Function function;

  template <class Arguments>
  IMPEL_DEVICE decltype(auto) operator()(const Arguments& arguments) const {
    if constexpr (::impel::same<Arguments, no_arguments>) {
      return function();
    } else {
      return native::unpack(passing<Function>{function}, arguments);
    }
  }
};

/// From a tuple, a pair or an array.
struct to_native_tuple {
  template <class Results>
  IMPEL_DEVICE auto operator()(const Results& results) const {
    return members(results, lib::make_index_sequence<::cuda::std::tuple_size_v<Results>>{});
  }

  template <class Results, size_t... I>
  IMPEL_DEVICE static auto members(const Results& results, lib::index_sequence<I...>) {
    return ::impel::tuple<::cuda::std::tuple_element_t<I, Results>...>{::cuda::std::get<I>(results)...};
  }
};

template <class In, class Out, class Function>
void transform_copies(const call_policy& on, const In& in, const Out& out, int64_t size,
                      const Function& function) {
  const auto results = native::mapped(detail::arguments_from<true>(in), spreading<Function>{function});
  const native::length length{native::checked_count(call_name, size)};
  if constexpr (is_cuda_tuple<Out>) {
    native::map(call_name, on, native::mapped(results, to_native_tuple{}), length,
                detail::arguments_from<false>(out));
  } else {
    native::map(call_name, on, results, length, native::lower(out));
  }
}

template <class Out, class Predicate, class Function>
struct store_if {
  Out out;
  spreading<Predicate> predicate;
  spreading<Function> function;

  template <class Arguments>
  IMPEL_DEVICE void operator()(int64_t index, const Arguments& arguments) const {
    if (predicate(arguments)) native::store(out, index, function(arguments));
  }
};

template <class In, class Out, class Predicate, class Function>
void transform_where(const call_policy& on, const In& in, const Out& out, int64_t size,
                     const Predicate& predicate, const Function& function) {
  using store = store_if<decltype(native::lower(out)), Predicate, Function>;
  native::map(call_name, on, detail::arguments_from<true>(in), {native::checked_count(call_name, size)},
              ::impel::tabulate_output_iterator(store{native::lower(out), {predicate}, {function}}));
}

/// The engines load nothing ahead for an iterator that they do not know, so the function gets the real items.
template <class Arguments, class Function>
struct results_in_place {
  using value_type = void;

  Arguments arguments;
  spreading<Function> function;

  IMPEL_DEVICE auto operator[](int64_t index) const { return function(arguments[index]); }
};

template <class In, class Out, class Function>
void transform_references(const call_policy& on, const In& in, const Out& out, int64_t size,
                          const Function& function) {
  auto arguments = detail::arguments_from<false>(in);
  native::map(call_name, on, results_in_place<decltype(arguments), Function>{arguments, {function}},
              {native::checked_count(call_name, size)}, native::lower(out));
}

}  // namespace detail

struct DeviceTransform {
  IMPEL_CUB_CALL(Transform,
                 (detail::iterator_or_tuple In, detail::iterator_or_tuple Out, detail::any_count Count,
                  class Function),
                 (In in, Out out, Count size, Function function),
                 detail::transform_copies(on, in, out, size, function))

  IMPEL_CUB_CALL(TransformIf,
                 (detail::iterator_or_tuple In, detail::any_iterator Out, detail::any_count Count,
                  class Predicate, class Function),
                 (In in, Out out, Count size, Predicate predicate, Function function),
                 detail::transform_where(on, in, out, size, predicate, function))

  IMPEL_CUB_CALL(TransformStableArgumentAddresses,
                 (detail::iterator_or_tuple In, detail::any_iterator Out, detail::any_count Count,
                  class Function),
                 (In in, Out out, Count size, Function function),
                 detail::transform_references(on, in, out, size, function))

  IMPEL_CUB_CALL(Generate, (detail::any_iterator Out, detail::any_count Count, class Function),
                 (Out out, Count size, Function function),
                 detail::transform_copies(on, ::cuda::std::tuple<>{}, out, size, function))

  IMPEL_CUB_CALL(Fill, (detail::any_iterator Out, detail::any_count Count, class Value),
                 (Out out, Count size, Value value),
                 detail::native::map(detail::call_name, on, ::impel::constant_iterator<Value>(value),
                                     {detail::items_of(out, size).size}, detail::native::lower(out)))
};

CUB_NAMESPACE_END
