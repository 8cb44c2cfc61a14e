//! What the interpreter takes for granted about a stack, worked out from the instructions of Lua's own compiler.
//!
//! Every function needs a live, parked thread or one of its Lua frames, whose function is a closure of decoded code.

use std::slice;

use crate::lua::instruction::{Instruction, Opcode, Original, originals};
use crate::lua::layout::*;
use crate::lua::stack_trace::{frames, prototype_of};

/// What can happen to a thread next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// Its task goes on with its next instruction.
    Running,
    /// It is inside a call of `yield` or `coresume`.
    Waiting,
    /// None of the calls that it has will go on.
    Inert,
}

/// A flag for each register that an instruction can name.
type Registers = [bool; 256];

pub unsafe fn code_of<'a>(frame: *mut CallInfo) -> &'a [Original] {
    // SAFETY: the count is that of the instructions.
    unsafe {
        let prototype = prototype_of(frame);
        slice::from_raw_parts(originals(prototype), (*prototype).instruction_count as usize)
    }
}

/// The index of the instruction that runs next. After an error it may be past the last.
pub unsafe fn position_of(frame: *mut CallInfo) -> usize {
    // SAFETY: only addresses are compared.
    unsafe {
        let offset = (*frame).resume_at.addr().wrapping_sub((*prototype_of(frame)).code.addr());
        (offset / size_of::<Instruction>()).min(code_of(frame).len())
    }
}

pub unsafe fn last_instruction(frame: *mut CallInfo) -> Option<Original> {
    // SAFETY: the caller's frame is live.
    unsafe { Some(code_of(frame)[position_of(frame).checked_sub(1)?]) }
}

/// If a frame's last instruction is a call: the slot of the function, and how many results it wants.
pub unsafe fn call_under_way(frame: *mut CallInfo) -> Option<(*mut TValue, i16)> {
    // SAFETY: the compiler gave the frame these registers.
    unsafe {
        let call = last_instruction(frame)?;
        let register = (*frame).base.wrapping_add(call.a());
        match call.opcode() {
            Opcode::Call => Some((register, call.c() as i16 - 1)),
            Opcode::TailCall => Some((register, wanted::ALL)),
            Opcode::TForCall => Some((register.wrapping_add(3), call.c() as i16)),
            _ => None,
        }
    }
}

/// What a frame's last instruction wants of a metamethod, if it is one that can call any.
pub unsafe fn wanted_of_metamethod(frame: *mut CallInfo, is_opposite: bool) -> Option<i16> {
    use Opcode::*;
    // SAFETY: the caller's frame is live.
    match unsafe { last_instruction(frame) }?.opcode() {
        GetTabUp | GetTable | Method | Add | Sub | Mul | Div | Mod | Pow | Unm | Len | Concat => Some(wanted::STORED),
        SetTabUp | SetTable => Some(0),
        Eq | Lt | Le => Some(if is_opposite { wanted::OPPOSITE_BRANCH } else { wanted::BRANCH }),
        _ => None,
    }
}

/// The thread's open variables that may stay open, from the top down. Each other one could come to stand for a slot
/// that the interpreter trusts, or for one that is no longer there. Only the REPL makes those.
///
/// `work` grows by the instructions that are read. Past `most_work`, the rest of the variables are left out.
pub unsafe fn sound_variables(
    thread: *mut LuaState,
    standing: Standing,
    work: &mut usize,
    most_work: usize,
) -> Vec<*mut UpVal> {
    let mut sound = Vec::new();
    // SAFETY: the variables are listed from the top of the stack down, and so are the frames.
    unsafe {
        let mut variable = (*thread).open_variables;
        let mut limit = match standing {
            Standing::Waiting => call_under_way((*thread).frame).map_or((*thread).stack, |(function, _)| function),
            _ => (*thread).top,
        };
        for frame in frames(thread) {
            let mut closed = None;
            while !variable.is_null() && (*variable).slot >= (*frame).base {
                let register = (*variable).slot.offset_from_unsigned((*frame).base);
                let mut is_closed_in_time =
                    || closed.get_or_insert_with(|| closed_in_time(frame, work)).get(register) == Some(&true);
                if (*variable).slot < limit && (standing == Standing::Inert || is_closed_in_time()) {
                    sound.push(variable);
                }
                variable = (*variable).next.cast();
            }
            if *work > most_work {
                break;
            }
            limit = limit.min((*frame).function);
        }
    }
    sound
}

/// The registers whose variables are closed before they serve anything else: those of the locals in scope that some
/// closure captures, and those of the locals that last as long as the thread does.
unsafe fn closed_in_time(frame: *mut CallInfo, work: &mut usize) -> Registers {
    let mut closed = [false; _];
    // SAFETY: each count is that of its array, and the compiler made the indices.
    unsafe {
        let (prototype, code, position) = (prototype_of(frame), code_of(frame), position_of(frame));
        let locals = (0..(*prototype).local_count as usize).map(|index| &*(*prototype).locals.add(index));
        let scopes = locals.map(|local| local.first_instruction as usize..local.end_instruction as usize);
        let scopes: Vec<_> = scopes.filter(|scope| scope.contains(&position)).collect();
        *work += code.len() + (*prototype).local_count as usize;
        for (register, scope) in scopes.iter().enumerate() {
            closed[register] = (*frame).wanted == wanted::THREAD_END && scope.end == code.len();
        }
        for (index, instruction) in code.iter().enumerate().filter(|(_, this)| this.opcode() == Opcode::Closure) {
            let literal = *(*prototype).children.add(instruction.bx());
            *work += (*literal).capture_count as usize;
            for capture in (0..(*literal).capture_count as usize).map(|index| &*(*literal).captures.add(index)) {
                // A local function captures itself just before its scope begins.
                let is_in_scope = |scope: &std::ops::Range<usize>| scope.start <= index + 1 && index < scope.end;
                if capture.is_register != 0 && scopes.get(usize::from(capture.index)).is_some_and(is_in_scope) {
                    closed[usize::from(capture.index)] = true;
                }
            }
        }
    }
    closed
}

/// Whether a thread that is running or waiting can go on from where each of its calls stands.
pub unsafe fn can_go_on(thread: *mut LuaState, standing: Standing, work: &mut usize, most_work: usize) -> bool {
    // SAFETY: the caller's thread is live.
    unsafe {
        let Some(innermost) = frames(thread).next() else { return false };
        let Some(&next) = code_of(innermost).get(position_of(innermost)) else { return false };
        let list_end = (*thread).list_end as usize / size_of::<TValue>();
        let is_innermost_sound = match (standing, next.opcode()) {
            (Standing::Waiting, _) => call_under_way(innermost).is_some() && list_end == 0,
            (_, Opcode::ExtraArg) => false,
            (_, Opcode::Call | Opcode::TailCall | Opcode::SetList) if next.b() == 0 => list_end > next.a(),
            (_, Opcode::Return) if next.b() == 0 => list_end >= next.a(),
            _ => list_end == 0,
        };
        is_innermost_sound && frames(thread).all(|frame| *work <= most_work && has_what_it_began(frame, work))
    }
}

/// Whether each `for` under way has its three numbers, and each constructor its table.
unsafe fn has_what_it_began(frame: *mut CallInfo, work: &mut usize) -> bool {
    let (mut loops_ahead, mut tables_ahead): (Registers, Registers) = ([false; _], [false; _]);
    // SAFETY: the compiler gave the frame these registers.
    unsafe {
        let rest = &code_of(frame)[position_of(frame)..];
        let holds = |register: usize, tag| (*(*frame).base.add(register)).tag == tag;
        *work += rest.len();
        for instruction in rest {
            let a = instruction.a();
            match instruction.opcode() {
                Opcode::ForPrep => loops_ahead[a] = true,
                Opcode::NewTable => tables_ahead[a] = true,
                Opcode::ForLoop if !loops_ahead[a] && !(a..a + 3).all(|slot| holds(slot, tag::NUMBER)) => return false,
                Opcode::SetList if !tables_ahead[a] && !holds(a, tag::TABLE) => return false,
                _ => {}
            }
        }
    }
    true
}
