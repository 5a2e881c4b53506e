#include <impel/algorithm/select.hpp>
#include <operators.hpp>

using namespace impel;
using namespace impel::c;

impel_status impel_select(impel_policy policy, impel_array items, const char* predicate, impel_array out,
                          int64_t* count) {
  return serve(__func__, policy, [&](request& call) {
    check_like(out, items);
    check_output(out, items.size, {items}, true);
    require(predicate != nullptr, "there is no predicate");
    supply(call, {{}, predicate}, 1, items.type, items.type, IMPEL_BOOL);
    with_bits(items.type, [&]<class Bits> {
      copy_if_into(call.gpu(), as<Bits>(items), call.place_for(count), as<Bits>(out),
                   supplied_function<bool>{});
    });
  });
}

impel_status impel_select_flagged(impel_policy policy, impel_array items, impel_array flags, impel_array out,
                                  int64_t* count) {
  return serve(__func__, policy, [&](request& call) {
    check_like(out, items);
    check_output(out, items.size, {items, flags}, true);
    require_type(flags.type == IMPEL_BOOL, "the flags must be of type bool");
    require(flags.size == items.size, "there must be as many flags as items");
    call.run([&](const auto& on) {
      with_bits(items.type, [&]<class Bits> {
        copy_flagged_into(on, as<Bits>(items), call.place_for(count), as<uint8_t>(flags), as<Bits>(out));
      });
    });
  });
}
