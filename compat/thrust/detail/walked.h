// Lets Impel's serial engines index an iterator that can only step, such as a list's or a stream's.
#pragma once

#include <thrust/iterator/iterator_traits.h>
#include <impel/iterator/facade.hpp>

#include <deque>

IMPEL_THRUST_BEGIN
namespace detail {

/// Remembers each place that a forward iterator has been.
template <class It>
class trail {
 public:
  using value_type = it_value_t<It>;

  explicit trail(const It& first) : places_(1, first) {}

  It& place(int64_t index) {
    while (std::ssize(places_) <= index) ++places_.emplace_back(places_.back());
    return places_[index];
  }

  it_reference_t<It> item(int64_t index) { return *place(index); }

  int64_t steps_to(const It& last) {
    if (places_.back() == last) return std::ssize(places_) - 1;
    int64_t steps = 0;
    while (!(place(steps) == last)) ++steps;
    return steps;
  }

 private:
  std::deque<It> places_;
};

/// Remembers the items of an iterator that makes one pass.
template <class It>
  requires same<iterator_traversal_t<It>, single_pass_traversal_tag>
class trail<It> {
 public:
  using value_type = it_value_t<It>;

  explicit trail(const It& first) : cursor_(first) {}

  It& place(int64_t index) {
    for (; position_ < index; ++position_, ++cursor_) keep();
    return cursor_;
  }

  value_type& item(int64_t index) {
    if (place(index); index == position_) keep();
    return items_[index];
  }

  int64_t steps_to(const It& last) {
    while (!(cursor_ == last)) place(position_ + 1);
    return position_;
  }

 private:
  void keep() {
    if (std::ssize(items_) == position_) items_.emplace_back(*cursor_);
  }

  It cursor_;
  int64_t position_ = 0;
  std::deque<value_type> items_;
};

/// An output that makes one pass must be written in order.
template <class It>
  requires same<iterator_traversal_t<It>, incrementable_traversal_tag>
class trail<It> {
 public:
  using value_type = void;

  explicit trail(const It& first) : cursor_(first) {}

  It& place(int64_t index) {
    impel::detail::require(index >= position_, "thrust",
                           "this call cannot write an output that makes one pass");
    for (; position_ < index; ++position_) ++cursor_;
    return cursor_;
  }

  decltype(auto) item(int64_t index) { return *place(index); }

 private:
  It cursor_;
  int64_t position_ = 0;
};

template <class It>
struct walked : impel::detail::positioned<walked<It>, typename trail<It>::value_type,
                                          decltype(std::declval<trail<It>&>().item(0))> {
  trail<It>* path;

  IMPEL_ANYWHERE decltype(auto) operator[](int64_t i) const { return path->item(this->position + i); }

  /// The end of a range has a trail of its own.
  IMPEL_ANYWHERE int64_t distance_from(const walked& other) const {
    if constexpr (traverses<It, single_pass_traversal_tag>) {
      if (path != other.path) return other.path->steps_to(path->place(this->position)) - other.position;
    }
    return this->position - other.position;
  }
};

template <class T>
concept steps_only = is_iterator<T> && !random_access<T>;

/// What must stay alive while a call uses its argument.
template <class T>
decltype(auto) kept_for(const T& argument) {
  if constexpr (steps_only<T>) {
    return trail<T>(argument);
  } else {
    return argument;
  }
}

}  // namespace detail
IMPEL_THRUST_END
