// Keeps some of the items, in order.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/algorithm/select.hpp>
#include <impel/algorithm/unique.hpp>

CUB_NAMESPACE_BEGIN

struct DeviceSelect {
  IMPEL_CUB_CALL(Flagged,
                 (detail::any_iterator In, detail::any_iterator Flags, detail::any_iterator Out,
                  detail::any_iterator Kept),
                 (In in, Flags flags, Out out, Kept kept, int64_t size),
                 ::impel::copy_flagged_into(on, detail::items_of(in, size), kept, flags, out))
  IMPEL_CUB_CALL(Flagged, (detail::any_iterator In, detail::any_iterator Flags, detail::any_iterator Kept),
                 (In in, Flags flags, Kept kept, int64_t size),
                 ::impel::copy_flagged_into(on, detail::items_of(in, size), kept, flags, in))

  IMPEL_CUB_CALL(
      If, (detail::any_iterator In, detail::any_iterator Out, detail::any_iterator Kept, class Predicate),
      (In in, Out out, Kept kept, int64_t size, Predicate predicate),
      ::impel::copy_if_into(on, detail::items_of(in, size), kept, out, detail::predicate_of<In>(predicate)))
  IMPEL_CUB_CALL(If, (detail::any_iterator In, detail::any_iterator Kept, class Predicate),
                 (In in, Kept kept, int64_t size, Predicate predicate),
                 ::impel::copy_if_into(on, detail::items_of(in, size), kept, in,
                                       detail::predicate_of<In>(predicate)))

  IMPEL_CUB_CALL(FlaggedIf,
                 (detail::any_iterator In, detail::any_iterator Flags, detail::any_iterator Out,
                  detail::any_iterator Kept, class Predicate),
                 (In in, Flags flags, Out out, Kept kept, int64_t size, Predicate predicate),
                 ::impel::copy_if_into(on, detail::items_of(in, size), kept, flags, out,
                                       detail::predicate_of<Flags>(predicate)))
  IMPEL_CUB_CALL(FlaggedIf,
                 (detail::any_iterator In, detail::any_iterator Flags, detail::any_iterator Kept,
                  class Predicate),
                 (In in, Flags flags, Kept kept, int64_t size, Predicate predicate),
                 ::impel::copy_if_into(on, detail::items_of(in, size), kept, flags, in,
                                       detail::predicate_of<Flags>(predicate)))

  IMPEL_CUB_CALL(Unique, (detail::any_iterator In, detail::any_iterator Out, detail::any_iterator Kept),
                 (In in, Out out, Kept kept, int64_t size),
                 ::impel::unique_copy_into(on, detail::items_of(in, size), kept, out))
  IMPEL_CUB_CALL(Unique,
                 (detail::any_iterator In, detail::any_iterator Out, detail::any_iterator Kept,
                  detail::compares_items<In> Equal),
                 (In in, Out out, Kept kept, int64_t size, Equal equal),
                 ::impel::unique_copy_into(on, detail::items_of(in, size), kept, out, equal))
  IMPEL_CUB_CALL(Unique, (detail::any_iterator In, detail::any_iterator Kept),
                 (In in, Kept kept, int64_t size), ::impel::unique_into(on, detail::items_of(in, size), kept))
  IMPEL_CUB_CALL(Unique,
                 (detail::any_iterator In, detail::any_iterator Kept, detail::compares_items<In> Equal),
                 (In in, Kept kept, int64_t size, Equal equal),
                 ::impel::unique_into(on, detail::items_of(in, size), kept, equal))

  IMPEL_CUB_CALL(UniqueByKey,
                 (detail::any_iterator Keys, detail::any_iterator Values, class KeysOut, class ValuesOut,
                  class Kept, detail::any_count Count),
                 (Keys keys, Values values, KeysOut keys_out, ValuesOut values_out, Kept kept, Count size),
                 ::impel::unique_by_key_copy_into(on, detail::items_of(keys, size), kept, values, keys_out,
                                                  values_out))
  IMPEL_CUB_CALL(UniqueByKey,
                 (detail::any_iterator Keys, detail::any_iterator Values, class KeysOut, class ValuesOut,
                  class Kept, detail::any_count Count, detail::compares_items<Keys> Equal),
                 (Keys keys, Values values, KeysOut keys_out, ValuesOut values_out, Kept kept, Count size,
                  Equal equal),
                 ::impel::unique_by_key_copy_into(on, detail::items_of(keys, size), kept, values, keys_out,
                                                  values_out, equal))
};

CUB_NAMESPACE_END
