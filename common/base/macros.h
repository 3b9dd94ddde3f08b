// What C lacks a word for.
#pragma once

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Has the compiler check a function's format, which is its argument number `text`.
#if defined(__MINGW32__) // where plain printf means Microsoft's, which the build does not use
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif
