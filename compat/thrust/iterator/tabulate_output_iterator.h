#pragma once

#include <thrust/iterator/counting_iterator.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// Assigning to it calls `function(index, value)`.
template <class Function, class Index>
struct tabulating_output {
  mutable Function function;
  Index index;

  IMPEL_ANYWHERE const tabulating_output& operator=(const auto& value) const {
    function(index, value);
    return *this;
  }
};

}  // namespace detail

template <class Function, class System = use_default, class Index = std::ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<Function, System, Index>, counting_iterator<Index>,
                              void, System, use_default, detail::tabulating_output<Function, Index>> {
 public:
  tabulate_output_iterator() = default;
  IMPEL_ANYWHERE tabulate_output_iterator(Function function) : held_(function) {}

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE detail::tabulating_output<Function, Index> dereference() const {
    return {held_.function, *this->base()};
  }

  impel::detail::held<Function> held_;
};

IMPEL_CALLS_ANYWHERE
template <class Function>
IMPEL_HOST_DEVICE tabulate_output_iterator<Function> make_tabulate_output_iterator(Function function) {
  return function;
}

IMPEL_THRUST_END
