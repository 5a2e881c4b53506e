// The year of the C++ standard in use.
#pragma once

#if __cplusplus <= 202002L
#define CUB_CPP_DIALECT 2020
#elif __cplusplus <= 202302L
#define CUB_CPP_DIALECT 2023
#else
#define CUB_CPP_DIALECT 2026
#endif
