// cub::BlockRunLengthDecode.
#pragma once

#include <cub/block/block_scan.cuh>
#include <cub/thread/thread_search.cuh>
#include <impel/block/runs.hpp>

CUB_NAMESPACE_BEGIN

template <class T, int X, int Runs, int N, class Offset = ::impel::uint32_t, int Y = 1, int Z = 1>
class BlockRunLengthDecode
    : public detail::collective<BlockRunLengthDecode<T, X, Runs, N, Offset, Y, Z>,
                                ::impel::block::run_storage<T, Runs, X * Y * Z, Offset>> {
  using base =
      detail::collective<BlockRunLengthDecode, ::impel::block::run_storage<T, Runs, X * Y * Z, Offset>>;

 public:
  template <class Length, class Total>
  IMPEL_DEVICE BlockRunLengthDecode(typename base::TempStorage& storage, const T (&values)[Runs],
                                    Length (&lengths)[Runs], Total& total)
      : base(storage) {
    total = static_cast<Total>(::impel::block::list_runs(this->room_, values, lengths));
  }
  template <class Length, class Total>
  IMPEL_DEVICE BlockRunLengthDecode(const T (&values)[Runs], Length (&lengths)[Runs], Total& total) {
    total = static_cast<Total>(::impel::block::list_runs(this->room_, values, lengths));
  }
  template <class Start>
  IMPEL_DEVICE BlockRunLengthDecode(typename base::TempStorage& storage, const T (&values)[Runs],
                                    Start (&starts)[Runs])
      : base(storage) {
    ::impel::block::list_runs_at(this->room_, values, starts);
  }
  template <class Start>
  IMPEL_DEVICE BlockRunLengthDecode(const T (&values)[Runs], Start (&starts)[Runs]) {
    ::impel::block::list_runs_at(this->room_, values, starts);
  }

  template <class Place>
  IMPEL_DEVICE void RunLengthDecode(T (&items)[N], Place (&places)[N], Offset first = 0) {
    ::impel::block::decode_runs(this->room_, first, items, places);
  }
  IMPEL_DEVICE void RunLengthDecode(T (&items)[N], Offset first = 0) {
    ::impel::block::decode_runs(this->room_, first, items);
  }
};

CUB_NAMESPACE_END
