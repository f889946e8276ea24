/* What depends on how the library is compiled. */
#ifndef NQ_BASE_COMPILER_H
#define NQ_BASE_COMPILER_H

/* A threshold that changes how an answer is found, and never the answer. The tests build the
 * library a second time with the small values, so that boards which the core can solve cross it. */
#ifdef NQ_SHRINK
#define THRESHOLD(usual, small) (small)
#else
#define THRESHOLD(usual, small) (usual)
#endif

/* Hints for GCC and Clang. With any other compiler, or NQ_ISO_C, they are nothing. */
#if defined(__GNUC__) && !defined(NQ_ISO_C)
#define NQ_GNU_C 1
/* For a hot function whose callers pass constants that it must be specialised for. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
/* For a hot loop of a few instructions. */
#define UNROLL _Pragma("GCC unroll 4")
/* For a loop over vectors that must stay in registers. */
#define UNROLL_ALL _Pragma("GCC unroll 16")
#define PREFETCH(address) __builtin_prefetch(address)
#define RARELY(condition) __builtin_expect(condition, 0)
#else
#define RARELY(condition) (condition)
#define PREFETCH(address) (void)(address)
#define ALWAYS_INLINE inline
#define UNROLL
#define UNROLL_ALL
#endif

/* MinGW's `printf` attribute describes an older C library than the one it links. */
#if defined(NQ_GNU_C) && !defined(__MINGW32__)
#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))
#else
#define PRINTF_LIKE(place)
#endif

#endif
