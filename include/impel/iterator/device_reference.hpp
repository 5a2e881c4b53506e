// One item in device memory. On the host, each read and each write is a transfer.
#pragma once

#include <impel/core/bits.hpp>
#include <impel/iterator/device_copy.hpp>

#include <iosfwd>

namespace impel::inline IMPEL_MEMORY_NAMESPACE {
template <class T>
class device_ptr;
template <class T>
class device_reference;
}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE

namespace impel::detail {

namespace bases {
/// Leads argument-dependent lookup to the operators below.
struct compared_by_item {};
}  // namespace bases

/// A `device_reference`, or a class that derives from one.
template <class T>
concept refers_to_device =
    requires { typename T::value_type; } && std::is_base_of_v<bases::compared_by_item, T>;

template <class T>
struct read_as {
  using type = const T&;
};
template <refers_to_device T>
struct read_as<T> {
  using type = typename T::value_type;
};

/// What an operator receives in place of a `T`: a reference's item, and anything else as it is.
template <class T>
using read_as_t = typename read_as<T>::type;

template <class T>
concept refers_to_class = std::is_class_v<read_as_t<T>>;

namespace bases {

// Numbers compare through the conversion. A class's own operators would not be found that way.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_COMPARE_ITEMS(op)                                  \
  IMPEL_CALLS_ANYWHERE                                           \
  template <class A, class B>                                    \
    requires(refers_to_class<A> || refers_to_class<B>) &&        \
            requires(read_as_t<A> a, read_as_t<B> b) { a op b; } \
  IMPEL_HOST_DEVICE bool operator op(const A& a, const B& b) {   \
    read_as_t<A> left = a;                                       \
    read_as_t<B> right = b;                                      \
    return left op right;                                        \
  }
IMPEL_COMPARE_ITEMS(==)
IMPEL_COMPARE_ITEMS(<)
IMPEL_COMPARE_ITEMS(>)
IMPEL_COMPARE_ITEMS(<=)
IMPEL_COMPARE_ITEMS(>=)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_COMPARE_ITEMS

}  // namespace bases
}  // namespace impel::detail

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <class T>
class device_reference : detail::bases::compared_by_item {
 public:
  using value_type = std::remove_cv_t<T>;

  /// The host's transfers are ordered on `stream`.
  IMPEL_HOST_DEVICE explicit device_reference(T* address, stream_handle stream = nullptr)
      : address_(address), stream_(stream) {}
  template <class Mutable>
    requires same<const Mutable, T>
  IMPEL_HOST_DEVICE device_reference(const device_reference<Mutable>& other)
      : address_(other.address_), stream_(other.stream_) {}
  device_reference(const device_reference&) = default;

  IMPEL_HOST_DEVICE device_ptr<T> operator&() const { return device_ptr<T>(address_); }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE operator value_type() const {
#if IMPEL_DEVICE_PASS || !IMPEL_DEVICE_IS_CUDA
    return *address_;
#else
    detail::slots<value_type> item;
    copy_device_bytes("impel::device_reference", &item, address_, sizeof(T), stream_);
    return detail::bits_as<value_type>(item);
#endif
  }

  // NOLINTBEGIN(bugprone-unhandled-self-assignment, bugprone-macro-parentheses): these assign the item
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE const device_reference& operator=(const value_type& value) const
    requires(!std::is_const_v<T>)
  {
#if IMPEL_DEVICE_PASS || !IMPEL_DEVICE_IS_CUDA
    *address_ = value;
#else
    copy_device_bytes("impel::device_reference", address_, &value, sizeof(T), stream_);
#endif
    return *this;
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    static_assert(!std::is_const_v<T>, "The item is constant");
    return *this = other.read();
  }

#define IMPEL_UPDATE_ITEM(op)                                                     \
  IMPEL_CALLS_ANYWHERE                                                            \
  template <class U>                                                              \
    requires requires(T& item, detail::read_as_t<U> operand) { item op operand; } \
  IMPEL_HOST_DEVICE const device_reference& operator op(const U& other) const {   \
    detail::read_as_t<U> operand = other;                                         \
    value_type item = read();                                                     \
    item op operand;                                                              \
    return *this = item;                                                          \
  }
  IMPEL_UPDATE_ITEM(+=)
  IMPEL_UPDATE_ITEM(-=)
  IMPEL_UPDATE_ITEM(*=)
  IMPEL_UPDATE_ITEM(/=)
  IMPEL_UPDATE_ITEM(%=)
  IMPEL_UPDATE_ITEM(&=)
  IMPEL_UPDATE_ITEM(|=)
  IMPEL_UPDATE_ITEM(^=)
  IMPEL_UPDATE_ITEM(<<=)
  IMPEL_UPDATE_ITEM(>>=)
#undef IMPEL_UPDATE_ITEM

#define IMPEL_STEP_ITEM(op)                             \
  IMPEL_CALLS_ANYWHERE                                  \
  IMPEL_HOST_DEVICE value_type operator op(int) const { \
    const value_type before = read();                   \
    value_type item = before;                           \
    op item;                                            \
    *this = item;                                       \
    return before;                                      \
  }                                                     \
  IMPEL_CALLS_ANYWHERE                                  \
  IMPEL_HOST_DEVICE const device_reference& operator op() const { return operator op(0), *this; }
  IMPEL_STEP_ITEM(++)
  IMPEL_STEP_ITEM(--)
#undef IMPEL_STEP_ITEM
  // NOLINTEND(bugprone-unhandled-self-assignment, bugprone-macro-parentheses)

  // NOLINTBEGIN(bugprone-exception-escape, performance-noexcept-swap): a transfer can fail
  IMPEL_HOST_DEVICE void swap(device_reference other) const { trade(other); }
  IMPEL_HOST_DEVICE friend void swap(device_reference a, device_reference b) { a.trade(b); }
  IMPEL_HOST_DEVICE friend void swap(device_reference a, value_type& b) { a.trade(b); }
  IMPEL_HOST_DEVICE friend void swap(value_type& a, device_reference b) { b.trade(a); }
  // NOLINTEND(bugprone-exception-escape, performance-noexcept-swap)

  template <class Char, class Traits>
    requires requires(std::basic_ostream<Char, Traits>& out, const value_type& item) { out << item; }
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const device_reference& item) {
    return out << item.read();
  }

 private:
  friend device_reference<const T>;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE value_type read() const { return this->operator value_type(); }

  IMPEL_CALLS_ANYWHERE
  template <class Other>
  IMPEL_HOST_DEVICE void trade(Other& other) const {
    const value_type mine = read(), theirs = other;
    *this = theirs;
    other = mine;
  }

  T* address_;
  stream_handle stream_;
};

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
