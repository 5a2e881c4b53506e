#pragma once

#include <thrust/iterator/transform_iterator.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class Read, class It>
using read_value_t = std::remove_cvref_t<typename transformed<Read, It>::type>;

/// Reading it gives `read(item)`, and assigning to it writes `write(value)`.
template <class Read, class Write, class It>
struct transforming_place {
  It place;
  mutable Read read;
  mutable Write write;

  IMPEL_ANYWHERE transforming_place(const It& at, const Read& reader, const Write& writer)
      : place(at), read(reader), write(writer) {}
  transforming_place(const transforming_place&) = default;

  IMPEL_ANYWHERE operator read_value_t<Read, It>() const { return read(detail::item_at(place)); }

  IMPEL_ANYWHERE const transforming_place& operator=(const auto& value) const {
    *place = write(value);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the item
  IMPEL_ANYWHERE const transforming_place& operator=(const transforming_place& other) const {
    return *this = other.operator read_value_t<Read, It>();
  }
};

}  // namespace detail

template <class Read, class Write, class It>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Read, Write, It>, It,
                              detail::read_value_t<Read, It>, use_default, use_default,
                              detail::transforming_place<Read, Write, It>> {
 public:
  transform_input_output_iterator() = default;
  IMPEL_ANYWHERE transform_input_output_iterator(const It& items, Read read, Write write)
      : transform_input_output_iterator::iterator_adaptor(items), read_(read), write_(write) {}

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE detail::transforming_place<Read, Write, It> dereference() const {
    return {this->base(), read_.function, write_.function};
  }

  impel::detail::held<Read> read_;
  impel::detail::held<Write> write_;
};

IMPEL_CALLS_ANYWHERE
template <class Read, class Write, class It>
IMPEL_HOST_DEVICE transform_input_output_iterator<Read, Write, It> make_transform_input_output_iterator(
    It items, Read read, Write write) {
  return {items, read, write};
}

IMPEL_THRUST_END
