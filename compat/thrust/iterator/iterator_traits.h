// What an iterator's type says about it, for Thrust's iterators, the standard's and libcu++'s.
#pragma once

#include <thrust/iterator/iterator_categories.h>
#include <impel/iterator/lower.hpp>

#if IMPEL_THRUST_HAS_LIBCUDACXX && __has_include(<cuda/iterator>)
#define IMPEL_THRUST_HAS_CUDA_ITERATORS 1
#include <cuda/__fwd/iterator.h>
#ifdef __CUDACC__
#include <cuda/iterator>  // which programs may count on
#endif
#else
#define IMPEL_THRUST_HAS_CUDA_ITERATORS 0
#endif

IMPEL_THRUST_BEGIN

using detail::lib::iterator_traits;
using detail::lib::make_reverse_iterator;
using detail::lib::reverse_iterator;

namespace detail {

// A program may specialise the traits of either library.
template <class It>
struct traits_of : std::iterator_traits<It> {};
template <class It>
  requires(!requires { typename std::iterator_traits<It>::iterator_category; })
struct traits_of<It> : lib::iterator_traits<It> {};

template <class It>
using it_value_t = typename traits_of<It>::value_type;
template <class It>
using it_reference_t = typename traits_of<It>::reference;
template <class It>
using it_pointer_t = typename traits_of<It>::pointer;
template <class It>
using it_difference_t = typename traits_of<It>::difference_type;
template <class It>
using it_category_t = typename traits_of<It>::iterator_category;

template <class T>
concept is_iterator = requires { typename it_category_t<T>; };

template <class It>
struct system_of {};
template <is_iterator It>
struct system_of<It> {
  using type = std::conditional_t<impel::detail::gpu_only<It>::value, device_system_tag, host_system_tag>;
};
template <is_iterator It>
  requires requires { typename it_category_t<It>::system; }
struct system_of<It> {
  using type = typename it_category_t<It>::system;
};

/// An iterator whose references are values gives its real strength as its concept.
template <class It>
struct strongest_tag : std::type_identity<it_category_t<It>> {};
template <class It>
  requires std::is_convertible_v<typename It::iterator_concept, std::random_access_iterator_tag>
struct strongest_tag<It> : std::type_identity<std::random_access_iterator_tag> {};

}  // namespace detail

// clang-format off
template <class It> struct iterator_value { using type = detail::it_value_t<It>; };
template <class It> struct iterator_reference { using type = detail::it_reference_t<It>; };
template <class It> struct iterator_pointer { using type = detail::it_pointer_t<It>; };
template <class It> struct iterator_difference { using type = detail::it_difference_t<It>; };
template <class It> struct iterator_traversal { using type = detail::traversal_tag_t<typename detail::strongest_tag<It>::type>; };
template <class It> struct iterator_system : detail::system_of<It> {};

template <class It> using iterator_value_t = typename iterator_value<It>::type;
template <class It> using iterator_reference_t = typename iterator_reference<It>::type;
template <class It> using iterator_pointer_t = typename iterator_pointer<It>::type;
template <class It> using iterator_difference_t = typename iterator_difference<It>::type;
template <class It> using iterator_traversal_t = typename iterator_traversal<It>::type;
template <class It> using iterator_system_t = typename iterator_system<It>::type;

namespace detail {
template <class... Its> using common_system_of = minimum_system<iterator_system_t<Its>...>;
template <class... Its> using common_system_t = typename common_system_of<Its...>::type;
}  // namespace detail

template <> struct iterator_system<void*> : iterator_system<int*> {};
template <> struct iterator_system<const void*> : iterator_system<int*> {};
template <class It> struct iterator_system<std::reverse_iterator<It>> : iterator_system<It> {};
template <class It> struct iterator_system<std::move_iterator<It>> : iterator_system<It> {};
#if IMPEL_THRUST_HAS_LIBCUDACXX
template <class It> struct iterator_system<::cuda::std::reverse_iterator<It>> : iterator_system<It> {};
template <class It> struct iterator_system<::cuda::std::move_iterator<It>> : iterator_system<It> {};
#endif
// clang-format on

#if IMPEL_THRUST_HAS_CUDA_ITERATORS
namespace detail {

template <class T>
struct system_if_iterator : std::type_identity<any_system_tag> {};
template <is_iterator T>
struct system_if_iterator<T> : iterator_system<T> {};

/// libcu++'s iterators are in the system of those that they wrap.
template <class... Parameters>
using wrapped_system = minimum_system<typename system_if_iterator<Parameters>::type...>;

}  // namespace detail

// clang-format off
template <> struct iterator_system<::cuda::discard_iterator> : detail::wrapped_system<> {};
template <> struct iterator_traversal<::cuda::discard_iterator> : iterator_traversal<int*> {};
template <class... Ts> struct iterator_system<::cuda::constant_iterator<Ts...>> : detail::wrapped_system<> {};
template <class... Ts> struct iterator_system<::cuda::counting_iterator<Ts...>> : detail::wrapped_system<> {};
template <class... Ts> struct iterator_system<::cuda::shuffle_iterator<Ts...>> : detail::wrapped_system<> {};
template <class... Ts> struct iterator_system<::cuda::tabulate_output_iterator<Ts...>> : detail::wrapped_system<> {};
#define IMPEL_THRUST_WRAPS(name) \
  template <class... Ts> struct iterator_system<::cuda::name<Ts...>> : detail::wrapped_system<Ts...> {};
// clang-format on
IMPEL_THRUST_WRAPS(permutation_iterator)
IMPEL_THRUST_WRAPS(strided_iterator)
IMPEL_THRUST_WRAPS(transform_iterator)
IMPEL_THRUST_WRAPS(transform_output_iterator)
IMPEL_THRUST_WRAPS(transform_input_output_iterator)
IMPEL_THRUST_WRAPS(zip_iterator)
IMPEL_THRUST_WRAPS(zip_transform_iterator)
#undef IMPEL_THRUST_WRAPS
#endif

namespace detail {

template <class It, class Traversal>
concept traverses = std::is_convertible_v<iterator_traversal_t<It>, Traversal>;

template <class It>
concept random_access = traverses<It, random_access_traversal_tag>;

template <class It>
concept in_gpu_memory = gpu_system<iterator_system_t<It>>;

/// What Impel's calls make of an iterator.
template <class It>
using lowered_t = decltype(impel::detail::lower(std::declval<It&>()));

template <class It>
concept contiguous = random_access<It> && std::is_pointer_v<lowered_t<It>>;

}  // namespace detail

IMPEL_THRUST_END

#if IMPEL_THRUST_HAS_LIBCUDACXX
template <class It>
inline constexpr bool impel::detail::is_standard_reverse<::cuda::std::reverse_iterator<It>> = true;
#endif
