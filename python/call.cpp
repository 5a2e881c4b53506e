#include "call.hpp"

namespace impel::python {
namespace {

nb::object from_types(const char* name) { return nb::module_::import_("impel._types").attr(name); }

impel_type to_type(nb::handle number) { return static_cast<impel_type>(nb::cast<int>(number)); }

nb::str place_of(int device) {
  return device == IMPEL_CPU ? nb::str("the CPU") : nb::str("GPU {}").format(device);
}

}  // namespace

impel_operator to_c(const operation& op) {
  const auto* source = std::get_if<std::string>(&op);
  return {source ? IMPEL_PLUS : static_cast<impel_builtin>(std::get<int>(op)),
          source ? source->c_str() : nullptr};
}

nb::object name_of(impel_type type) { return from_types("NAMES")[+type]; }

impel_type type_of(nb::handle dtype) { return to_type(from_types("type_of")(dtype)); }

impel_type common_type(impel_type first, impel_type second) {
  return first == second ? first : to_type(from_types("common_type")(+first, +second));
}

pointee<uint64_t> number_as(maybe number, impel_type type) {
  if (!number) return {};
  auto wide = nb::cast<std::variant<int64_t, uint64_t, double>>(from_types("number_as")(*number, +type));
  constexpr impel_type types[] = {IMPEL_INT64, IMPEL_UINT64, IMPEL_FLOAT64};
  void* const from = std::visit([](auto& value) -> void* { return &value; }, wide);
  uint64_t bits = 0;
  check(impel_copy({IMPEL_CPU, nullptr, true, nullptr}, 0, nullptr, {from, nullptr, types[wide.index()]},
                   {&bits, nullptr, type}));
  return {bits};
}

call::call(nb::handle array)
    : like_(array),
      library_(library::of(array)),
      first_(library_.view_of(array)),
      policy_{first_.device, library_.stream(first_.device), false, nullptr} {}

view call::on_this_device(nb::handle array, const char* name) const {
  const library& its = library::of(array);
  const bool in_order = its == library_ || first_.device == IMPEL_CPU;
  view found = in_order ? its.view_of(array) : its.view_of(array, policy_.stream);
  if (found.device != first_.device) {
    fail(PyExc_ValueError, "{} is on {}, but the first array is on {}", name, place_of(found.device),
         place_of(first_.device));
  }
  return found;
}

const view& call::input(nb::handle array, const char* name) {
  if (first_.device == IMPEL_CPU || library::of(array).has_arrays)
    return others_.emplace_back(on_this_device(array, name));
  return others_.emplace_back(on_this_device(library_.upload(array, like_), name));
}

impel_segments call::segments_from(nb::handle offsets, maybe axis) {
  if (first_.rank() != 1 || (axis && !axis->equal(nb::int_(0)) && !axis->equal(nb::int_(-1))))
    throw nb::value_error("offsets need an array with one axis");
  const view& given = input(offsets, "offsets");
  if (given.rank() != 1 || given.size() == 0)
    throw nb::value_error("offsets must have one axis, and one more item than there are segments");
  if (given.type < IMPEL_INT8 || given.type > IMPEL_UINT64)
    fail(PyExc_TypeError, "offsets must be integers, not {}", name_of(given.type));
  const view ready = packed(given, given.type == IMPEL_INT32 ? IMPEL_INT32 : IMPEL_INT64);
  offsets_ = ready.owner;
  return {ready.size() - 1, 0, ready.data, ready.type};
}

int call::index_of(nb::handle axis) const {
  const int rank = first_.rank();
  if (int given = 0; nb::try_cast(axis, given, false) && -rank <= given && given < rank)
    return given < 0 ? given + rank : given;
  return nb::cast<int>(
      nb::module_::import_("numpy.lib.array_utils").attr("normalize_axis_index")(axis, rank));
}

rows call::along(maybe axis, maybe offsets) {
  if (offsets) {
    const impel_segments listed = segments_from(*offsets, axis);
    return {packed(first_), listed, first_.shape, 0};
  }
  if (!axis) return {packed(first_), {1, first_.size(), nullptr, IMPEL_INT64}, {first_.size()}, 0};
  const int index = index_of(*axis);
  const axes own = axes{1} << index, moved = index == first_.rank() - 1 ? 0 : own;
  return {packed(first_.with_last(moved)),
          {first_.size(~own), first_.size(own), nullptr, IMPEL_INT64},
          first_.shape,
          moved};
}

view call::empty(const dims& shape, impel_type type) const {
  return library_.empty(shape, type, like_, first_.device);
}

view call::packed(const view& items, std::optional<impel_type> type) {
  if (items.is_packed() && type.value_or(items.type) == items.type) return items;
  view made = empty(items.shape, type.value_or(items.type));
  copy(items, made);
  return made;
}

void call::copy(const view& from, const view& to) {
  run(impel_copy, from.rank(), from.shape.data(), from.strided(), to.strided());
}

view call::out_view(nb::handle out) const {
  if (!library::of(out).has_arrays)
    fail(PyExc_TypeError, "out must be an array, not {}", out.type().attr("__name__"));
  return on_this_device(out, "out");
}

view call::checked(view out, const dims& shape, impel_type type) const {
  if (out.type != type)
    fail(PyExc_TypeError, "out must have the dtype {}, not {}", name_of(type), name_of(out.type));
  if (out.shape != shape)
    fail(PyExc_ValueError, "out must have the shape {}, not {}", to_tuple(shape), to_tuple(out.shape));
  bool repeats = false;
  for (int i = 0; i < out.rank(); ++i) repeats |= out.shape[i] > 1 && out.strides[i] == 0;
  if (out.read_only || (repeats && out.size() > 0)) throw nb::value_error("out cannot be written in place");
  return out;
}

impel_type call::result_type(maybe dtype, maybe out, impel_type usual) const {
  return dtype ? type_of(*dtype) : out ? out_view(*out).type : usual;
}

result call::output(maybe out, const dims& shape, impel_type type, axes moved) const {
  result made(out ? checked(out_view(*out), shape, type) : empty(shape, type), out);
  if (!out && !moved) return made;
  view& work = made;
  work = work.with_last(moved);
  const auto meets = [&](const view& each) { return work.may_overlap(each); };
  if (!work.is_packed() || meets(first_) || std::ranges::any_of(others_, meets))
    made.target = std::exchange(work, empty(work.shape, type));
  return made;
}

nb::object call::finish(const result& made) {
  if (made.target) copy(made, *made.target);
  if (library_.waits) run(impel_synchronize);
  return made.given ? made.array : library_.hand_over(made.array, like_);
}

nb::object call::finish_leading(const view& buffer, int64_t count, maybe out) {
  const auto cut = [&](const nb::object& array) -> nb::object { return array[nb::slice(count)]; };
  if (out) {
    const view room = out_view(*out);
    copy(buffer.leading(count), checked(room, {std::max(count, room.size())}, buffer.type));
    return cut(finish(result(room, out)));
  }
  if (count == buffer.size()) return finish(result(buffer));
  // A slice keeps all of the buffer alive.
  if (!library_.waits && count >= buffer.size() / 2) return cut(buffer.owner);
  const result exact(empty({count}, buffer.type));
  copy(buffer.leading(count), exact);
  return finish(exact);
}

void* call::lender::allocate(void* context, size_t bytes, void*) noexcept {
  auto& self = *static_cast<lender*>(context);
  const nb::gil_scoped_acquire held;
  try {
    const view made = self.borrower.empty({static_cast<int64_t>(bytes)}, IMPEL_UINT8);
    self.lent.push_back(made.owner);
    return made.data;
  } catch (...) {
    return self.failure = std::current_exception(), nullptr;
  }
}

}  // namespace impel::python
