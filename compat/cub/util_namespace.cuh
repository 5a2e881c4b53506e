// The macros that open and name the `cub` namespace.
#pragma once

#include <impel/core/systems.hpp>

#if (defined(CUB_NS_PREFIX) || defined(CUB_NS_POSTFIX)) && !defined(CUB_NS_QUALIFIER)
#error "Define CUB_NS_QUALIFIER too: it names the namespace that CUB_NS_PREFIX opens"
#endif

#if defined(THRUST_CUB_WRAPPED_NAMESPACE) && !defined(CUB_WRAPPED_NAMESPACE)
#define CUB_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif

#ifdef CUB_WRAPPED_NAMESPACE
#define CUB_NS_PREFIX namespace CUB_WRAPPED_NAMESPACE {
#define CUB_NS_POSTFIX }
#define CUB_NS_QUALIFIER ::CUB_WRAPPED_NAMESPACE::cub
#endif

#ifndef CUB_NS_PREFIX
#define CUB_NS_PREFIX
#endif
#ifndef CUB_NS_POSTFIX
#define CUB_NS_POSTFIX
#endif
#ifndef CUB_NS_QUALIFIER
#define CUB_NS_QUALIFIER ::cub
#endif

// The inline namespace keeps these symbols apart from CCCL's, and from those of other builds.
#define CUB_NAMESPACE_BEGIN \
  CUB_NS_PREFIX             \
  namespace cub {           \
  inline namespace IMPEL_JOIN(impel, _, cub_, IMPEL_BUILD_NAMESPACE) {
#define CUB_NAMESPACE_END \
  }                       \
  }                       \
  CUB_NS_POSTFIX

CUB_NAMESPACE_BEGIN
CUB_NAMESPACE_END
