// An input as the engines see it: items, and a function that turns an item and its index into a value.
#pragma once

#include <impel/core/access.hpp>
#include <impel/core/operators.hpp>

namespace impel::detail {

/// As a source's function: pairs each item with its index.
struct with_index {};

/// `Items` is a pointer wherever the input is contiguous, which lets the engines load it 16 bytes at a time.
template <class Items, class Function = identity>
struct source {
  using items_type = Items;
  using item = value_t<Items>;
  using function_type = Function;
  static constexpr bool contiguous = lib::is_pointer_v<Items>;

  Items items;
  mutable Function function;
};

}  // namespace impel::detail
