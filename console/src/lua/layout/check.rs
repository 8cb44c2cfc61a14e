//! Holds our mirrors of Lua's structures to the C compiler's own sizes and offsets, which `kart8.h` lists.
//!
//! Without that header the list does not exist, and the program does not link.

use std::ffi::{CStr, c_char};
use std::mem::offset_of;

use super::*;
use crate::hardware::fix::Fix;
use crate::lua::instruction::{CONSTANT, ITEMS_PER_LIST, Opcode, Original};

/// A field's offset and size, or a constant and 0.
#[repr(C)]
struct Fact {
    name: *const c_char,
    figures: [usize; 2],
}

unsafe extern "C" {
    /// Ends with a null name.
    static kart8_layout: [Fact; 0];
}

/// # Panics
/// If any mirror is wrong.
pub fn verify() {
    let (ours, theirs) = (our_facts(), c_facts());
    if let Some(mismatch) = first_mismatch(&ours, &theirs) {
        panic!("Lua was compiled with another layout than kart8 expects: {mismatch}");
    }
}

type Facts = Vec<(&'static str, [usize; 2])>;

fn first_mismatch(ours: &Facts, theirs: &Facts) -> Option<String> {
    let index = (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index))?;
    Some(format!("{:?} in Rust, {:?} in C", ours.get(index), theirs.get(index)))
}

fn c_facts() -> Facts {
    let mut facts = Vec::new();
    // SAFETY: the walk stops at the list's last entry, and each name is a C literal.
    unsafe {
        let mut fact = (&raw const kart8_layout).cast::<Fact>();
        while !(*fact).name.is_null() {
            facts.push((CStr::from_ptr((*fact).name).to_str().unwrap_or_default(), (*fact).figures));
            fact = fact.add(1);
        }
    }
    facts
}

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

#[rustfmt::skip]
fn our_facts() -> Facts {
    let mut facts = Vec::new();
    macro_rules! fields {
        ($c_name:literal = $mirror:ty: $($c_field:literal = $field:ident),+) => {
            $(facts.push((
                concat!($c_name, ".", $c_field),
                [offset_of!($mirror, $field), size_of_field(|mirror: &$mirror| &mirror.$field)],
            ));)+
        };
    }
    fields!("TValue" = TValue: "value_" = bits, "tt_" = tag);
    fields!("GCheader" = GCheader: "next" = next, "tt" = tag, "marked" = marked);
    fields!("TString" = TString: "tsv.next" = next, "tsv.tt" = tag, "tsv.extra" = is_hashed, "tsv.hash" = hash,
        "tsv.len" = length);
    fields!("Table" = RawTable: "flags" = has_dead_texts, "lsizenode" = log_node_count, "sizearray" = array_size,
        "array" = array, "node" = nodes, "lastfree" = last_free, "metatable" = metatable, "gclist" = identity);
    fields!("Node" = Node: "i_val" = value, "i_key.tvk" = key, "i_key.nk.next" = next);
    fields!("Proto" = Proto: "k" = constants, "code" = code, "p" = children, "lineinfo" = lines,
        "locvars" = locals, "upvalues" = captures, "cache" = last_closure, "source" = source,
        "sizeupvalues" = capture_count, "sizek" = constant_count, "sizecode" = code_words,
        "sizelineinfo" = instruction_count, "sizep" = child_count, "sizelocvars" = local_count,
        "linedefined" = first_line, "lastlinedefined" = chunk, "numparams" = parameter_count, "is_vararg" = is_vararg,
        "maxstacksize" = register_count);
    fields!("LocVar" = LocVar: "varname" = name, "startpc" = first_instruction, "endpc" = end_instruction);
    fields!("Upvaldesc" = Upvaldesc: "name" = name, "instack" = is_register, "idx" = index);
    fields!("UpVal" = UpVal: "next" = next, "v" = slot, "u.value" = closed);
    fields!("LClosure" = LClosure: "nupvalues" = variable_count, "gclist" = identity, "p" = prototype);
    fields!("CClosure" = CClosure: "nupvalues" = value_count, "gclist" = identity, "f" = function);
    fields!("CallInfo" = CallInfo: "func" = function, "top" = top, "previous" = previous, "next" = next,
        "nresults" = wanted, "callstatus" = status, "extra" = destination, "u.l.base" = base, "u.l.savedpc" = resume_at);
    fields!("lua_State" = LuaState: "top" = top, "l_G" = global, "ci" = frame, "oldpc" = resumer,
        "stack_last" = stack_end, "stack" = stack, "stacksize" = stack_size, "basehookcount" = list_end,
        "hookcount" = phase, "hook" = serial, "openupval" = open_variables, "gclist" = identity);
    fields!("global_State" = GlobalState: "ud" = books, "strt.hash" = strings, "strt.nuse" = string_count,
        "strt.size" = string_buckets, "l_registry" = registry, "seed" = seed, "allgc" = all_objects);

    let constants = [
        ("sizeof(lua_Number)", size_of::<Fix>()),
        ("sizeof(TValue)", size_of::<TValue>()),
        ("sizeof(TString)", size_of::<TString>()),
        ("sizeof(Table)", offset_of!(RawTable, serial)),
        ("sizeof(Node)", size_of::<Node>()),
        ("sizeof(Proto)", size_of::<Proto>()),
        ("sizeof(LocVar)", size_of::<LocVar>()),
        ("sizeof(Upvaldesc)", size_of::<Upvaldesc>()),
        ("sizeof(UpVal)", size_of::<UpVal>()),
        ("sizeof(Instruction)", size_of::<Original>()),
        ("offsetof(LClosure, upvals)", offset_of!(LClosure, variables)),
        ("sizeof(LClosure)", LClosure::size(1) - size_of::<u32>()),
        ("offsetof(CClosure, upvalue)", offset_of!(CClosure, values)),
        ("LUA_TNIL", tag::NIL as usize),
        ("LUA_TBOOLEAN", tag::BOOLEAN as usize),
        ("LUA_TNUMBER", tag::NUMBER as usize),
        ("ctb(LUA_TSHRSTR)", tag::SHORT_TEXT as usize),
        ("ctb(LUA_TLNGSTR)", tag::LONG_TEXT as usize),
        ("ctb(LUA_TTABLE)", tag::TABLE as usize),
        ("ctb(LUA_TLCL)", tag::CLOSURE as usize),
        ("ctb(LUA_TCCL)", tag::NATIVE as usize),
        ("ctb(LUA_TTHREAD)", tag::THREAD as usize),
        ("ctb(LUA_TPROTO)", tag::PROTOTYPE as usize),
        ("ctb(LUA_TUPVAL)", tag::VARIABLE as usize),
        ("LUA_TDEADKEY", tag::DEAD_KEY as usize),
        ("bitmask(WHITE0BIT)", color::WHITE.into()),
        ("bitmask(FINALIZEDBIT)", color::AWAITED.into()),
        ("bitmask(FIXEDBIT)", color::FIXED.into()),
        ("CIST_LUA", LUA_FRAME.into()),
        ("EXTRA_STACK", SPARE_SLOTS),
        ("LUAI_MAXSHORTLEN", LONGEST_SHORT_TEXT),
        ("NUM_OPCODES", Opcode::ExtraArg as usize + 1),
        ("BITRK", CONSTANT),
        ("LFIELDS_PER_FLUSH", ITEMS_PER_LIST),
    ];
    facts.extend(constants.map(|(name, value)| (name, [value, 0])));
    facts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moved_field_or_a_missing_one_is_named() {
        assert_eq!(first_mismatch(&our_facts(), &c_facts()), None);
        let mut moved = our_facts();
        moved[1].1[0] += 4;
        assert!(first_mismatch(&moved, &c_facts()).unwrap().contains("TValue.tt_"));
        let mut short = our_facts();
        short.pop();
        assert!(first_mismatch(&short, &c_facts()).unwrap().contains("LFIELDS_PER_FLUSH"));
    }
}
