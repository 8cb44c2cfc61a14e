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

/* Hash every byte of a short string, or those that differ only in the others would all collide. */
#define LUAI_HASHLIMIT 6

/* The dialect's parser limits nesting first, with a better message. */
#define LUAI_MAXCCALLS 1000

/* Only the compiler's tables are C's. A test holds a cart's tables, which growth.rs keeps, to this same code. */
#if defined(ltable_c)
#define lua_number2int(i, n) ((i) = (n) >> 16)
/* With this hash, `pairs` visits numeric keys in the order recorded from PICO-8. */
#define luai_hashnum(i, n) ((i) = (n))
#include "llimits.h"
#undef cast_num
#define cast_num(i) ((int32_t)((uint32_t)(i) << 16))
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

#if defined(lzio_c)
/* What layout/check.rs compares with its mirrors, in the same order. lua.h has yet to declare `lua_Hook`. */
typedef void (*kart8_hook)(void);
#define lua_Hook kart8_hook
#include "lgc.h"
#include "lopcodes.h"
#include "lstate.h"
#undef lua_Hook
#define FIELD(type, field) {#type "." #field, offsetof(type, field), sizeof(((type *)0)->field)}
#define VALUE(value) {#value, (value), 0}
const struct kart8_fact { const char *name; size_t first, second; } kart8_layout[] = {
  FIELD(TValue, value_), FIELD(TValue, tt_),
  FIELD(GCheader, next), FIELD(GCheader, tt), FIELD(GCheader, marked),
  FIELD(TString, tsv.next), FIELD(TString, tsv.tt), FIELD(TString, tsv.extra), FIELD(TString, tsv.hash),
  FIELD(TString, tsv.len),
  FIELD(Table, flags), FIELD(Table, lsizenode), FIELD(Table, sizearray), FIELD(Table, array), FIELD(Table, node),
  FIELD(Table, lastfree), FIELD(Table, metatable), FIELD(Table, gclist),
  FIELD(Node, i_val), FIELD(Node, i_key.tvk), FIELD(Node, i_key.nk.next),
  FIELD(Proto, k), FIELD(Proto, code), FIELD(Proto, p), FIELD(Proto, lineinfo), FIELD(Proto, locvars),
  FIELD(Proto, upvalues), FIELD(Proto, cache), FIELD(Proto, source), FIELD(Proto, sizeupvalues), FIELD(Proto, sizek),
  FIELD(Proto, sizecode), FIELD(Proto, sizelineinfo), FIELD(Proto, sizep), FIELD(Proto, sizelocvars),
  FIELD(Proto, linedefined), FIELD(Proto, lastlinedefined), FIELD(Proto, numparams), FIELD(Proto, is_vararg),
  FIELD(Proto, maxstacksize),
  FIELD(LocVar, varname), FIELD(LocVar, startpc), FIELD(LocVar, endpc),
  FIELD(Upvaldesc, name), FIELD(Upvaldesc, instack), FIELD(Upvaldesc, idx),
  FIELD(UpVal, next), FIELD(UpVal, v), FIELD(UpVal, u.value),
  FIELD(LClosure, nupvalues), FIELD(LClosure, gclist), FIELD(LClosure, p),
  FIELD(CClosure, nupvalues), FIELD(CClosure, gclist), FIELD(CClosure, f),
  FIELD(CallInfo, func), FIELD(CallInfo, top), FIELD(CallInfo, previous), FIELD(CallInfo, next),
  FIELD(CallInfo, nresults), FIELD(CallInfo, callstatus), FIELD(CallInfo, extra), FIELD(CallInfo, u.l.base),
  FIELD(CallInfo, u.l.savedpc),
  FIELD(lua_State, top), FIELD(lua_State, l_G), FIELD(lua_State, ci), FIELD(lua_State, oldpc),
  FIELD(lua_State, stack_last), FIELD(lua_State, stack), FIELD(lua_State, stacksize), FIELD(lua_State, basehookcount),
  FIELD(lua_State, hookcount), FIELD(lua_State, hook), FIELD(lua_State, openupval), FIELD(lua_State, gclist),
  FIELD(global_State, ud), FIELD(global_State, strt.hash), FIELD(global_State, strt.nuse),
  FIELD(global_State, strt.size), FIELD(global_State, l_registry), FIELD(global_State, seed),
  FIELD(global_State, allgc),
  VALUE(sizeof(lua_Number)), VALUE(sizeof(TValue)), VALUE(sizeof(TString)), VALUE(sizeof(Table)), VALUE(sizeof(Node)),
  VALUE(sizeof(Proto)), VALUE(sizeof(LocVar)), VALUE(sizeof(Upvaldesc)), VALUE(sizeof(UpVal)),
  VALUE(sizeof(Instruction)), VALUE(offsetof(LClosure, upvals)), VALUE(sizeof(LClosure)),
  VALUE(offsetof(CClosure, upvalue)), VALUE(LUA_TNIL), VALUE(LUA_TBOOLEAN), VALUE(LUA_TNUMBER),
  VALUE(ctb(LUA_TSHRSTR)), VALUE(ctb(LUA_TLNGSTR)), VALUE(ctb(LUA_TTABLE)), VALUE(ctb(LUA_TLCL)),
  VALUE(ctb(LUA_TCCL)), VALUE(ctb(LUA_TTHREAD)), VALUE(ctb(LUA_TPROTO)), VALUE(ctb(LUA_TUPVAL)), VALUE(LUA_TDEADKEY),
  VALUE(bitmask(WHITE0BIT)), VALUE(bitmask(FINALIZEDBIT)), VALUE(bitmask(FIXEDBIT)), VALUE(CIST_LUA),
  VALUE(EXTRA_STACK), VALUE(LUAI_MAXSHORTLEN), VALUE(NUM_OPCODES), VALUE(BITRK), VALUE(LFIELDS_PER_FLUSH),
  {NULL, 0, 0}
};
#endif

#endif
