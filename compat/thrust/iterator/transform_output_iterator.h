#pragma once

#include <thrust/detail/arguments.h>
#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// Assigning to it writes `function(value)`.
template <class Function, class It>
struct transforming_output {
  mutable It place;
  mutable Function function;

  IMPEL_ANYWHERE const transforming_output& operator=(const auto& value) const {
    *place = function(value);
    return *this;
  }
};

}  // namespace detail

template <class Function, class It>
class transform_output_iterator
    : public iterator_adaptor<transform_output_iterator<Function, It>, It, use_default, use_default,
                              use_default, detail::transforming_output<Function, It>> {
 public:
  transform_output_iterator() = default;
  IMPEL_ANYWHERE transform_output_iterator(const It& output, Function function)
      : transform_output_iterator::iterator_adaptor(output), held_(function) {}

  IMPEL_ANYWHERE auto with_bases(auto lower) const {
    return impel::transform_output_iterator(lower(this->base()), held_.function);
  }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE detail::transforming_output<Function, It> dereference() const {
    return {this->base(), held_.function};
  }

  impel::detail::held<Function> held_;
};

IMPEL_CALLS_ANYWHERE
template <class Function, class It>
IMPEL_HOST_DEVICE transform_output_iterator<Function, It> make_transform_output_iterator(It output,
                                                                                         Function function) {
  return {output, function};
}

IMPEL_THRUST_END
