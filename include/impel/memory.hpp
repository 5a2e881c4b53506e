// Alignment, address and copy utilities. See docs/memory.md.
#pragma once

#include <impel/memory/access.hpp>
#include <impel/memory/address_space.hpp>
#include <impel/memory/align.hpp>
#include <impel/memory/discard.hpp>
#include <impel/memory/overlap.hpp>

#ifdef __CUDACC__
#include <impel/memory/barrier.hpp>
#include <impel/memory/memcpy_async.hpp>
#endif
