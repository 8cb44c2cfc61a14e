/*
** Stands in for <setjmp.h>, which this target lacks. Lua's compiler and its type errors leave by a JavaScript
** exception instead. The function that holds LUAI_TRY has a frame, and so puts the stack pointer back as it returns.
*/
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

FROM_PAGE(lua_throw) _Noreturn void kart8_throw(void);
FROM_PAGE(lua_try) void kart8_try(void *function, void *state, void *details);

#define LUAI_THROW(L, c) kart8_throw()
/* Lua's only use of it has `(*f)(L, ud);` for its action. */
#define LUAI_TRY(L, c, action) kart8_try((void *)f, L, ud);
#define luai_jmpbuf int
