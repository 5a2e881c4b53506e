// Turns any two iterators into a run that a vector can take in bulk, staging items on the host if it must.
#pragma once

#include <impel/container/storage.hpp>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

/// An iterator, standard or only indexable, whose items can construct a `T`.
template <class It, class T>
concept iterator_to = requires(It it) {
  ++it;
  requires std::is_constructible_v<T, decltype(*it)>;
} || requires(It it) {
  it - it;
  requires std::is_constructible_v<T, decltype(it[0])>;
};

template <class Range, class T>
concept range_of = requires(Range& range) {
  { std::begin(range) } -> iterator_to<T>;
  std::end(range);
};

template <class It>
concept points_to_device = same<It, device_ptr<typename It::element_type>>;

template <class It>
concept reverses_device_ptr = same<It, std::reverse_iterator<typename It::iterator_type>> &&
                              points_to_device<typename It::iterator_type>;

/// The iterator's items are `T`s side by side, and can be copied as bytes.
template <class It, class T>
concept plain_array_of =
    (points_to_device<It> || std::contiguous_iterator<It>) && same<std::iter_value_t<It>, T> && plain_data<T>;

/// The cheapest way to take items that are no longer needed.
template <class T>
auto moving(T* items) {
  if constexpr (plain_data<T>) {
    return static_cast<const T*>(items);
  } else {
    return std::make_move_iterator(items);
  }
}

template <class It, class End>
size_t count_between(const char* call, const It& first, const End& last) {
  if constexpr (requires { last - first; }) {
    require(last - first >= 0, call, "a range ends before it begins");
    return static_cast<size_t>(last - first);
  } else {
    return static_cast<size_t>(std::ranges::distance(first, last));
  }
}

/// Calls `use` with a run of the items. For a GPU's memory, that is always a pointer to `T`.
template <class T, memory_kind Memory, class It, class End, class Use>
void read_items(It first, End last, Use use) {
  using new_items::run;
  constexpr const char* call = vector_name(Memory);
  const auto stage = [&](auto& staged, auto from, auto to) {
    using item = std::remove_pointer_t<decltype(staged.data())>;
    detail::read_items<item, memory_kind::host>(std::move(from), to,
                                                [&](auto all) { staged.assign(std::move(all)); });
  };

  if constexpr (!std::forward_iterator<It> && !requires { last - first; }) {
    vector_storage<T> staged;  // there is only one pass, so it cannot count first
    for (; first != last; ++first)
      staged.append(new_items::repeated<decltype(*first)>{1, std::forward_as_tuple(*first)});
    use(run<decltype(detail::moving(staged.data()))>{staged.size(), detail::moving(staged.data())});
  } else if constexpr (plain_array_of<It, T>) {
    const size_t count = detail::count_between(call, first, last);
    if constexpr (!points_to_device<It>) {
      use(run<const T*>{count, std::to_address(first)});
    } else if constexpr (on_gpu(Memory) || !on_gpu(memory_kind::device)) {
      use(run<const T*>{count, first.get()});
    } else {
      use(run<device_ptr<const T>>{count, first});
    }
  } else if constexpr (points_to_device<It>) {
    vector_storage<typename It::value_type> staged;
    stage(staged, first, last);
    detail::read_items<T, Memory>(staged.data(), staged.data() + staged.size(), use);
  } else if constexpr (reverses_device_ptr<It>) {
    vector_storage<typename It::value_type> staged;
    stage(staged, last.base(), first.base());
    detail::read_items<T, Memory>(std::make_reverse_iterator(staged.data() + staged.size()),
                                  std::make_reverse_iterator(staged.data()), use);
  } else if constexpr (Memory != memory_kind::host) {
    vector_storage<T> staged;
    stage(staged, std::move(first), last);
    use(run<const T*>{staged.size(), staged.data()});
  } else {
    const size_t count = detail::count_between(call, first, last);
    use(run<It>{count, std::move(first)});
  }
}

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
