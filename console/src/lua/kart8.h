/*
** Configures stock Lua 5.2.4. lua.h includes this as LUA_USER_H, and each of Lua's
** source files defines its own name (ltable_c, ...), which scopes a change to that file.
** Lua's standard libraries are never linked, so only the core is configured.
*/
#if defined(LUA_CORE)

#include <stdint.h>

/* A number is the raw 32 bits of a 16.16 value. The emitter writes numerals as those bits, in decimal. */
#define lua_Number int32_t
#undef LUA_IEEE754TRICK
#undef LUA_IEEELL
#undef LUA_MSASMTRICK
#undef LUA_NANTRICK
#undef lua_number2str
#undef lua_str2number
#undef lua_strx2number
#undef luai_numunm
#define lua_number2str(s, n) sprintf((s), "%d", (int)(n))
#define lua_str2number(s, end) ((int32_t)strtoul((s), (end), 10))
#define lua_strx2number(s, end) lua_str2number(s, end)
#define luai_numunm(L, n) ((int32_t)(0u - (uint32_t)(n)))

/* The dialect's parser limits nesting first, with a better message. */
#define LUAI_MAXCCALLS 1000

#if defined(ltable_c)
#define lua_number2int(i, n) ((i) = (n) >> 16)
/* With this hash, `pairs` visits numeric keys in the order recorded from PICO-8. */
#define luai_hashnum(i, n) ((i) = (n))
#include "llimits.h"
#undef cast_num
#define cast_num(i) ((int32_t)((uint32_t)(i) << 16))
/* An object hashes by its distance from the table `t`, which is the same wherever the heap lies. */
#undef IntPoint
#define IntPoint(p) ((unsigned int)((uintptr_t)(p) - (uintptr_t)t))
/* PICO-8's array parts never shrink. The first argument's spelling tells the call from the definition. */
#define computesizes(first, second) KART8_SIZES_##first, second)
#define KART8_SIZES_int stocksizes(int
#define KART8_SIZES_nums growonly(t->sizearray, nums
static int stocksizes(int nums[], int *size);
static int growonly(int oldsize, int nums[], int *size) {
  int used = stocksizes(nums, size);
  if (*size < oldsize) *size = oldsize;
  /* No number names item 32768, and the interpreter would take that place for the key -32768. */
  if (*size > 32767) *size = 32767;
  return used;
}
#endif

#if defined(lstate_c)
/* The stock string seed mixes in addresses and the time; `pairs` must repeat from run to run. */
#define luaS_hash kart8_string_seed
unsigned int kart8_string_seed(const char *text, size_t length, unsigned int seed) {
  (void)text, (void)length, (void)seed;
  return 0x6b617274;
}
#endif

#if defined(llex_c)
/* Glyphs are letters. So is byte 0x1d, which the dialect lacks: the emitter's own names begin with it. */
#include "lctype.h"
#undef lislalpha
#undef lislalnum
#define lislalpha(c) \
  ((c) >= 0x80 || ((c) >= 0x1d && (c) <= 0x1f) || (c) == '_' || (((c) | 32) >= 'a' && ((c) | 32) <= 'z'))
#define lislalnum(c) (lislalpha(c) || lisdigit(c))
#endif

#if defined(lcode_c)
/* Never fold constants: a `+` may stand for another operator, and the emitter has folded them already. */
#include "lobject.h"
#define luaO_arith(op, a, b) 0; return 0
#endif

#endif
