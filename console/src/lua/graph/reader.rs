//! Reading the graph into a state that holds nothing of a cart's yet.

use std::collections::HashMap;
use std::mem;

use super::{Builtins, OWN_TABLES, object_kind, value_kind};
use crate::archive::{Archive, Flaw, from_zigzag};
use crate::hardware::fix::{Fix, Operator};
use crate::lua::closure::new_closure;
use crate::lua::code::Code;
use crate::lua::growth;
use crate::lua::layout::*;
use crate::lua::nominal::{self, CODE_LIMIT, VALUES_LIMIT};
use crate::lua::runtime::Runtime;
use crate::lua::table::LAST_INDEX;
use crate::lua::value::Value;

/// A cart's values, its garbage and one more allocation of the largest size stay below this, in nominal bytes.
const MOST_VALUES: usize = 4 * VALUES_LIMIT;
/// Many times what the console's own values and code take.
const MOST_CONSOLE_BYTES: usize = 1 << 20;
/// Instructions read, nodes passed and bytes hashed in checking one state: about a second's worth.
pub(super) const MOST_WORK: usize = 1 << 28;

/// Compiles a state's chunks, and then reads its objects. Unless [`finish`](Self::finish) succeeds, it leaves the
/// runtime empty.
///
/// Nothing is collected while it is in use, except once with all that it has listed held.
pub struct GraphReader<'r> {
    pub(super) lua: &'r mut Runtime,
    /// By the number that the state gives their chunk, and their first line.
    compiled: HashMap<(u32, u32), *mut Proto>,
    literals: Vec<*mut Proto>,
    texts: Vec<TValue>,
    pub(super) objects: Vec<TValue>,
    /// Of tables, functions and coroutines.
    identities: [Vec<u32>; 3],
    pub(super) work: usize,
    /// The nominal bytes of the tables' nodes.
    node_bytes: usize,
    is_whole: bool,
}

impl Drop for GraphReader<'_> {
    fn drop(&mut self) {
        if !self.is_whole {
            self.lua.reset();
        }
    }
}

impl<'r> GraphReader<'r> {
    pub fn new(lua: &'r mut Runtime) -> Self {
        Self {
            lua,
            compiled: HashMap::new(),
            literals: Vec::new(),
            texts: Vec::new(),
            objects: Vec::new(),
            identities: Default::default(),
            work: 0,
            node_bytes: 0,
            is_whole: false,
        }
    }

    /// Compiles the chunk that the state calls `stored_as`, and tells whether that went well.
    pub fn compile(
        &mut self,
        text: &[u8],
        stored_as: u32,
        chunk: u32,
        operator_on: &dyn Fn(u32) -> Option<Operator>,
    ) -> bool {
        let Ok(outermost) = self.lua.load(text, chunk, operator_on) else { return false };
        let mut pending: Vec<Code> = vec![outermost];
        while let Some(code) = pending.pop() {
            pending.extend(code.children());
            self.compiled.insert((stored_as, code.site().line), code.0);
        }
        true
    }

    /// A table of the registry that the runtime has already is kept if its name is among `kept`.
    pub fn finish(mut self, archive: &mut Archive, builtins: &dyn Builtins, kept: &[&[u8]]) -> Result<(), Flaw> {
        // SAFETY: each step stops at a flaw, and leaves all that the next one needs.
        unsafe {
            archive.begin("functions");
            self.read_literals(archive)?;
            archive.begin("strings");
            self.read_texts(archive)?;
            self.discard_the_rest();
            archive.require((*self.lua.heap.books()).tally.code <= CODE_LIMIT);
            archive.begin("values");
            self.make_objects(archive, builtins)?;
            self.read_registry(archive, kept)?;
            let chains = self.read_tasks(archive)?;
            for index in 0..self.objects.len() {
                self.fill(archive, self.objects[index]);
                archive.check()?;
            }
            archive.begin("counts");
            self.read_counts(archive)?;
            archive.begin("tables");
            self.check_tables(archive)?;
            archive.begin("calls");
            self.check_threads(archive, &chains)?;
        }
        self.is_whole = true;
        Ok(())
    }

    fn read_literals(&mut self, archive: &mut Archive) -> Result<(), Flaw> {
        for _ in 0..archive.take_count() {
            let [chunk, line, length] = [(); 3].map(|()| take_u32(archive));
            let literal = self.compiled.get(&(chunk, line)).copied();
            // SAFETY: nothing has been collected since it was compiled.
            archive.require(literal.is_some_and(|literal| unsafe { (*literal).instruction_count } == length));
            archive.check()?;
            self.literals.extend(literal);
        }
        archive.check()
    }

    unsafe fn read_texts(&mut self, archive: &mut Archive) -> Result<(), Flaw> {
        for _ in 0..archive.take_count() {
            let text = match archive.take_up_to(self.literals.len()).checked_sub(1) {
                None => self.lua.text(archive.take_bytes()).slot,
                // SAFETY: the index is checked against the literal's constants.
                Some(literal) => unsafe {
                    let (literal, index) = (self.literals[literal], archive.take());
                    let exists = index < (*literal).constant_count.into();
                    if exists { *(*literal).constants.add(index as usize) } else { TValue::NIL }
                },
            };
            // Strings can be chosen to share a bucket.
            self.work += self.lua.take_work();
            archive.require(text.is_text() && self.work <= MOST_WORK && self.has_room_for(0));
            archive.check()?;
            self.texts.push(text);
        }
        archive.check()
    }

    /// Frees the code and the strings that the state no longer had, so that memory counts as it did.
    unsafe fn discard_the_rest(&mut self) {
        let literals = self.literals.iter().map(|&literal| TValue::object(literal, tag::PROTOTYPE));
        let held: Vec<_> = literals.chain(self.texts.iter().copied()).collect();
        let (main, names) = (self.lua.roots.main, self.lua.registry_table("names").raw);
        // SAFETY: each holder has room for its part. The names stay in the registry, and are left as they were.
        unsafe {
            for part in held.chunks(LAST_INDEX as usize) {
                let holder = growth::create(main, part.len() as u16, 0);
                (*holder).array.copy_from_nonoverlapping(part.as_ptr(), part.len());
                (*holder).metatable = mem::replace(&mut (*names).metatable, holder);
            }
            self.compiled.clear();
            self.lua.collect();
            (*names).metatable = std::ptr::null_mut();
        }
    }

    pub(super) fn has_room_for(&self, bytes: usize) -> bool {
        // SAFETY: the books live as long as the heap.
        unsafe { (*self.lua.heap.books()).tally.values + bytes <= MOST_VALUES }
    }

    unsafe fn make_objects(&mut self, archive: &mut Archive, builtins: &dyn Builtins) -> Result<(), Flaw> {
        let main = self.lua.roots.main;
        self.objects = vec![TValue::NIL; archive.take_count().min(MOST_VALUES / nominal::VARIABLE)];
        for number in 0..self.objects.len() {
            // SAFETY: each object is made with the sizes that it records.
            let object = unsafe {
                match archive.take() {
                    object_kind::TABLE => {
                        let array_size = archive.take_up_to(LAST_INDEX as usize);
                        let node_count = archive.take_up_to(MOST_VALUES / nominal::NODE);
                        archive.require(node_count.count_ones() <= 1 && self.has_room_for(node_count * nominal::NODE));
                        archive.check()?;
                        self.node_bytes += node_count * nominal::NODE;
                        TValue::object(growth::create_with_nodes(main, array_size as u16, node_count), tag::TABLE)
                    }
                    object_kind::CLOSURE => {
                        let literal = *self.literals.get(archive.take_up_to(self.literals.len())).ok_or("functions")?;
                        let places = archive.take_up_to(u8::MAX.into());
                        archive.require(places >= (*literal).capture_count.max(1) as usize);
                        let closure = new_closure(main, places as u8);
                        (*closure).prototype = literal;
                        variables_of(closure).write_bytes(0, places);
                        TValue::object(closure, tag::CLOSURE)
                    }
                    object_kind::NATIVE => {
                        builtins.make(self.lua, archive.take_bytes()).ok_or(super::UNKNOWN_BUILTIN)?.slot
                    }
                    object_kind::THREAD => self.make_thread(archive)?,
                    object_kind::CLOSED_VARIABLE => self.lua.variable(Value::NIL).to_registry_value().slot,
                    object_kind::OPEN_VARIABLE => continue,
                    _ => return Err("values"),
                }
            };
            archive.require(self.objects[number].is_nil() && self.has_room_for(0));
            archive.check()?;
            self.objects[number] = object;
        }
        archive.require(self.objects.iter().all(|object| !object.is_nil()));
        archive.check()
    }

    unsafe fn read_registry(&mut self, archive: &mut Archive, kept: &[&[u8]]) -> Result<(), Flaw> {
        /// Many times what any version has had.
        const MOST_TABLES: usize = 64;
        for _ in 0..archive.take_up_to(MOST_TABLES) {
            // SAFETY: all three are live.
            let [name, table, registry] = unsafe {
                let registry = (*(*self.lua.roots.main).global).registry;
                [self.value(archive), self.value(archive), registry].map(|slot| Value::new(slot))
            };
            let (Some(text), Some(_), Some(registry)) = (name.as_text(), table.as_table(), registry.as_table()) else {
                return Err("values");
            };
            archive.require(!OWN_TABLES.contains(&text));
            archive.check()?;
            if !kept.contains(&text) {
                self.lua.set(registry, name, table);
            }
        }
        archive.check()
    }

    /// A key may also be dead.
    pub(super) fn key(&self, archive: &mut Archive) -> TValue {
        let number = archive.take();
        let rest = number >> value_kind::BITS;
        let listed = |list: &[TValue]| list.get(usize::try_from(rest).ok()?).copied();
        let value = match number & ((1 << value_kind::BITS) - 1) {
            value_kind::NIL => Some(TValue::NIL),
            value_kind::BOOLEAN => Some(TValue::boolean(rest != 0)),
            value_kind::WHOLE_NUMBER => Some(TValue::number(Fix::from_int((from_zigzag(rest) as i16).into()))),
            value_kind::NUMBER => Some(TValue::number(Fix::from_raw(from_zigzag(rest) as i32))),
            value_kind::TEXT => listed(&self.texts),
            value_kind::OBJECT => listed(&self.objects),
            value_kind::DEAD_KEY => Some(TValue { bits: rest as u32 as usize, tag: tag::DEAD_KEY }),
            _ => None,
        };
        archive.require(value.is_some());
        value.unwrap_or(TValue::NIL)
    }

    pub(super) fn value(&self, archive: &mut Archive) -> TValue {
        let value = self.key(archive);
        archive.require(value.tag != tag::DEAD_KEY);
        if value.tag == tag::DEAD_KEY { TValue::NIL } else { value }
    }

    /// An object with this tag, or null for nil.
    pub(super) fn optional<T>(&self, archive: &mut Archive, tag: u32) -> *mut T {
        let value = self.value(archive);
        archive.require(value.is_nil() || value.tag == tag);
        if value.tag == tag { value.pointer() } else { std::ptr::null_mut() }
    }

    /// Fills as many of the `room` slots as the state has values for.
    pub(super) unsafe fn values(&self, archive: &mut Archive, slots: *mut TValue, room: usize) {
        for index in 0..archive.take_up_to(room) {
            // SAFETY: the caller's slots.
            unsafe { slots.add(index).write(self.value(archive)) };
        }
    }

    unsafe fn fill(&mut self, archive: &mut Archive, object: TValue) {
        // SAFETY: the tag says what the object is, and its counts are those that it was made with.
        unsafe {
            if object.tag == tag::VARIABLE {
                let (variable, value) = (object.pointer::<UpVal>(), self.value(archive));
                // An open one has the value of its slot.
                if (*variable).slot == &raw mut (*variable).closed {
                    (*variable).closed = value;
                }
                return;
            }
            let (serial, identity) = (take_u32(archive), take_u32(archive));
            let type_index = match object.tag {
                tag::TABLE => {
                    let table = object.pointer::<RawTable>();
                    (*table).serial = serial;
                    (*table).identity = identity as usize;
                    self.fill_table(archive, table);
                    0
                }
                tag::CLOSURE => {
                    let closure = object.pointer::<LClosure>();
                    *serial_of_closure(closure) = serial;
                    (*closure).identity = identity as usize;
                    self.fill_closure(archive, closure);
                    1
                }
                tag::NATIVE => {
                    let native = object.pointer::<CClosure>();
                    *serial_of_native(native) = serial;
                    (*native).identity = identity as usize;
                    self.values(archive, values_of(native), (*native).value_count.into());
                    1
                }
                _ => {
                    let thread = object.pointer::<LuaState>();
                    (*thread).serial = serial as usize;
                    (*thread).identity = identity as usize;
                    self.fill_thread(archive, thread);
                    2
                }
            };
            if identity != 0 {
                self.identities[type_index].push(identity);
            }
        }
    }

    unsafe fn fill_closure(&self, archive: &mut Archive, closure: *mut LClosure) {
        // SAFETY: the closure has room for what its literal captures.
        unsafe {
            let literal = (*closure).prototype;
            if archive.take_up_to(1) == 1 {
                (*literal).last_closure = closure;
            }
            for index in 0..(*literal).capture_count as usize {
                let variable = self.optional::<UpVal>(archive, tag::VARIABLE);
                archive.require(!variable.is_null());
                *variables_of(closure).add(index) = variable;
            }
        }
    }

    /// The counts that time the collector and number new objects.
    unsafe fn read_counts(&mut self, archive: &mut Archive) -> Result<(), Flaw> {
        // SAFETY: the books live as long as the heap, and nothing allocates meanwhile.
        let tally = unsafe { &mut (*self.lua.heap.books()).tally };
        tally.values = archive.take_up_to(MOST_VALUES);
        tally.code = archive.take_up_to(2 * CODE_LIMIT);
        tally.collect_at = archive.take_up_to(MOST_VALUES);
        self.lua.roots.console_values = archive.take_up_to(MOST_CONSOLE_BYTES);
        self.lua.roots.console_code = archive.take_up_to(MOST_CONSOLE_BYTES);
        // A table that grows takes its old nodes off the count, and so may one of the runtime's own.
        archive.require(tally.values >= self.node_bytes + nominal::CONSOLE / 4);
        for count in tally.serials.iter_mut().chain(&mut tally.identities) {
            *count = take_u32(archive);
        }
        // No salt could part keys that share an identity.
        for (identities, last) in self.identities.iter_mut().zip(tally.identities) {
            identities.sort_unstable();
            archive.require(identities.is_sorted_by(|one, next| one < next) && identities.last() <= Some(&last));
        }
        archive.check()
    }
}

pub(super) fn take_u32(archive: &mut Archive) -> u32 {
    archive.take_up_to(u32::MAX as usize) as u32
}
