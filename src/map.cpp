#include <device/by_index.hpp>
#include <impel/algorithm/copy.hpp>
#include <impel/algorithm/fill.hpp>
#include <impel/algorithm/transform.hpp>
#include <operators.hpp>
#include <span>

using namespace impel;
using namespace impel::c;
using by_index::layout;

namespace {

/// The dimensions from the last on, without those of size 1, and joined where both arrays allow it.
std::vector<layout::dimension> simplify(int count, const int64_t* shape, const impel_strided& from,
                                        const impel_strided& to) {
  std::vector<layout::dimension> kept{{1, 1, 1}};
  for (int i = count - 1; i >= 0; --i) {
    layout::dimension& inner = kept.back();
    if (shape[i] == 1) continue;
    if (inner.size == 1) {
      inner = {shape[i], from.strides[i], to.strides[i]};
    } else if (from.strides[i] == inner.size * inner.from_stride &&
               to.strides[i] == inner.size * inner.to_stride) {
      inner.size *= shape[i];
    } else {
      kept.push_back({shape[i], from.strides[i], to.strides[i]});
    }
  }
  return kept;
}

impel_array moved(const impel_array& array, int64_t items) {
  return {static_cast<char*>(array.data) + items * width_of(array.type), array.size, array.type};
}

/// Each array has the place of the first item, and the number of all.
void copy_items(const request& call, std::span<const layout::dimension> dimensions, impel_array from,
                impel_array to) {
  if (dimensions.size() > layout::most_dimensions) {
    const auto [size, from_stride, to_stride] = dimensions.back();
    from.size = to.size = from.size / size;
    for (int64_t i = 0; i < size; ++i)
      copy_items(call, dimensions.first(dimensions.size() - 1), moved(from, i * from_stride),
                 moved(to, i * to_stride));
    return;
  }
  layout shape{{}, static_cast<int>(dimensions.size())};
  std::ranges::copy(dimensions, shape.dimensions);
  const bool packed = shape.count == 1 && dimensions[0].from_stride == 1 && dimensions[0].to_stride == 1;
  const auto indices = counting(int64_t{0}, from.size);
  call.run([&](const auto& on) {
    if (from.type != to.type) {
      return with_wide(from.type, [&]<class T> {
        for_each(on, indices, by_index::convert<T>{shape, read_as<T>(from).first, {to.data, to.type}});
      });
    }
    with_bits(from.type, [&]<class Bits> {
      if (packed) return static_cast<void>(copy(on, as<Bits>(from), as<Bits>(to)));
      for_each(on, indices,
               by_index::move<Bits>{shape, static_cast<const Bits*>(from.data), static_cast<Bits*>(to.data)});
    });
  });
}

}  // namespace

impel_status impel_copy(impel_policy policy, int dimensions, const int64_t* shape, impel_strided from,
                        impel_strided to) {
  return serve(__func__, policy, [&](request& call) {
    require(dimensions == 0 || (dimensions > 0 && shape && from.strides && to.strides),
            "there must be a size and two strides for each dimension");
    int64_t size = 1;
    for (int i = 0; i < dimensions; ++i)
      require(shape[i] >= 0 && !__builtin_mul_overflow(size, shape[i], &size),
              "a size is negative or too large");
    const impel_array source{from.data, size, from.type}, target{to.data, size, to.type};
    check(source), check(target);
    if (size > 0) copy_items(call, simplify(dimensions, shape, from, to), source, target);
  });
}

impel_status impel_fill(impel_policy policy, const void* value, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    check(out);
    require(value != nullptr, "there is no value");
    with_bits(out.type, [&]<class Bits> {
      call.run([&](const auto& on) { fill(on, as<Bits>(out), detail::from_bytes<Bits>(value)); });
    });
  });
}

impel_status impel_transform(impel_policy policy, impel_array items, const impel_array* others,
                             impel_operator op, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    check_output(out, items.size, {items}, true);
    if (others) {
      check_output(out, items.size, {*others}, true);
      require_type(others->type == items.type, "both inputs must have one type");
      require(others->size == items.size, "both inputs must have one size");
    }
    require(others || op.source, "a built-in operator needs two inputs");
    supply(call, op, others ? 2 : 1, items.type, items.type, out.type);

    if (!call.on_gpu()) {
      // The result is of the items' type before it is converted, as on a GPU.
      const bool direct = out.type == items.type || is_float(items.type);
      const impel_array result = direct ? out : call.temporary(items.type, items.size);
      with_wide(items.type, [&]<class T> {
        transform(host, read_as<T>(items), read_as<T>(*others), write_from<T>(result), builtin{op.builtin});
      });
      if (!direct) convert(call, result, out);
      return;
    }
    with_bits(items.type, [&]<class In> {
      with_bits(out.type, [&]<class Out> {
        others ? transform(call.gpu(), as<In>(items), as<In>(*others), as<Out>(out), supplied_function<Out>{})
               : transform(call.gpu(), as<In>(items), as<Out>(out), supplied_function<Out>{});
      });
    });
  });
}
