//! Writing the graph. Nothing in the heap changes, so the run goes on as it would have.

use std::collections::HashMap;
use std::slice;

use super::stacks::{Standing, position_of, sound_variables};
use super::{Builtins, OWN_TABLES, PHASES, object_kind, value_kind};
use crate::archive::{Archive, Flaw, to_zigzag};
use crate::lua::growth::own_nodes;
use crate::lua::layout::*;
use crate::lua::runtime::Runtime;
use crate::lua::serial::identity_of;
use crate::lua::stack_trace::{frames, prototype_of};
use crate::lua::value::{Value, bytes_of};

/// Everything that the registry leads to, weakly or not, numbered in the order in which it was found.
///
/// Its private methods take objects of its runtime, which cannot be collected while that is borrowed.
pub struct GraphWriter<'v> {
    lua: &'v Runtime,
    /// By address: the place of each in one of the three lists.
    numbers: HashMap<usize, usize>,
    literals: Vec<*mut Proto>,
    texts: Vec<*mut TString>,
    objects: Vec<TValue>,
    /// Those of each task that can go on, from its root to the one that is running.
    chains: Vec<Vec<*mut LuaState>>,
    /// Of each thread in turn, from the top of its stack down.
    open_variables: Vec<Vec<*mut UpVal>>,
    /// The roots, and then the contents of each object.
    contents: Archive<'static>,
}

impl<'v> GraphWriter<'v> {
    pub fn new(lua: &'v Runtime) -> Self {
        let mut writer = Self {
            lua,
            numbers: HashMap::new(),
            literals: Vec::new(),
            texts: Vec::new(),
            objects: Vec::new(),
            chains: Vec::new(),
            open_variables: Vec::new(),
            contents: Archive::writing(Vec::new()),
        };
        // SAFETY: each object is reached from a live one.
        unsafe {
            writer.roots();
            let mut next = 0;
            while let Some(&object) = writer.objects.get(next) {
                writer.object(object);
                next += 1;
            }
        }
        writer
    }

    /// The chunks whose code the graph needs, in rising order.
    pub fn chunks(&self) -> Vec<u32> {
        // SAFETY: the literals are live.
        let mut chunks: Vec<_> = self.literals.iter().map(|&literal| unsafe { (*literal).chunk }).collect();
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    pub fn finish(self, archive: &mut Archive, builtins: &dyn Builtins) -> Result<(), Flaw> {
        // SAFETY: all that has been numbered is live.
        unsafe {
            archive.put(self.literals.len() as u64);
            for &literal in &self.literals {
                archive.put((*literal).chunk.into());
                archive.put((*literal).first_line.into());
                archive.put((*literal).instruction_count.into());
            }
            self.write_texts(archive);
            self.write_sizes(archive, builtins);
            archive.append(&self.contents.finish()?);

            let (tally, roots) = (&(*self.lua.heap.books()).tally, &self.lua.roots);
            for size in [tally.values, tally.code, tally.collect_at, roots.console_values, roots.console_code] {
                archive.put(size as u64);
            }
            for &count in tally.serials.iter().chain(&tally.identities) {
                archive.put(count.into());
            }
        }
        archive.check()
    }

    unsafe fn write_texts(&self, archive: &mut Archive) {
        // SAFETY: each count is that of its array, and the buckets hold only strings.
        unsafe {
            // A long constant counts once towards memory, however many variables hold it.
            let mut constants = vec![None; self.texts.len()];
            for (number, &literal) in self.literals.iter().enumerate() {
                for index in 0..(*literal).constant_count as usize {
                    let constant = *(*literal).constants.add(index);
                    if constant.tag == tag::LONG_TEXT
                        && let Some(&text) = self.numbers.get(&constant.bits)
                    {
                        constants[text] = Some((number, index));
                    }
                }
            }
            let global = (*self.lua.roots.main).global;
            let mut unused = Vec::new();
            for bucket in 0..(*global).string_buckets as usize {
                let mut text = *(*global).strings.add(bucket);
                while !text.is_null() {
                    if !self.numbers.contains_key(&text.addr()) {
                        unused.push(bytes_of(text.cast()));
                    }
                    text = (*text).next;
                }
            }
            unused.sort_unstable();

            archive.put((self.texts.len() + unused.len()) as u64);
            for (&text, constant) in self.texts.iter().zip(constants) {
                archive.put(constant.map_or(0, |(literal, _)| literal as u64 + 1));
                match constant {
                    Some((_, index)) => archive.put(index as u64),
                    None => archive.put_bytes(bytes_of(text)),
                }
            }
            for text in unused {
                archive.put(0);
                archive.put_bytes(text);
            }
        }
    }

    /// What it takes to make each object, before any is filled.
    unsafe fn write_sizes(&self, archive: &mut Archive, builtins: &dyn Builtins) {
        let number_of = |variable: *mut UpVal| self.numbers[&variable.addr()];
        let mut is_open = vec![false; self.objects.len()];
        for &variable in self.open_variables.iter().flatten() {
            is_open[number_of(variable)] = true;
        }
        let mut open_variables = self.open_variables.iter();
        archive.put(self.objects.len() as u64);
        for (&object, is_open) in self.objects.iter().zip(is_open) {
            // SAFETY: the tag says what the object is.
            unsafe {
                match object.tag {
                    tag::TABLE => {
                        archive.put(object_kind::TABLE);
                        archive.put((*object.pointer::<RawTable>()).array_size.into());
                        archive.put(own_nodes(object.pointer()).len() as u64);
                    }
                    tag::CLOSURE => {
                        let closure = object.pointer::<LClosure>();
                        archive.put(object_kind::CLOSURE);
                        archive.put(self.numbers[&(*closure).prototype.addr()] as u64);
                        archive.put((*closure).variable_count.into());
                    }
                    tag::NATIVE => {
                        let native = object.pointer::<CClosure>();
                        let name = builtins.name_of((*native).function, *serial_of_native(native));
                        archive.require(name.is_some());
                        archive.put(object_kind::NATIVE);
                        archive.put_bytes(name.unwrap_or_default().as_bytes());
                    }
                    tag::THREAD => {
                        let thread = object.pointer::<LuaState>();
                        let variables = open_variables.next().map_or(&[][..], Vec::as_slice);
                        archive.put(object_kind::THREAD);
                        archive.put((*thread).stack_size as u64);
                        archive.put(variables.len() as u64);
                        for &variable in variables.iter().rev() {
                            archive.put((*variable).slot.offset_from_unsigned((*thread).stack) as u64);
                            archive.put(number_of(variable) as u64);
                        }
                    }
                    _ => archive.put(if is_open { object_kind::OPEN_VARIABLE } else { object_kind::CLOSED_VARIABLE }),
                }
            }
        }
    }

    unsafe fn roots(&mut self) {
        // SAFETY: the registry is a table, and keeps each task's threads alive.
        unsafe {
            let registry = Value::new((*(*self.lua.roots.main).global).registry).as_table();
            let is_stored = |name: &Value| name.as_text().is_some_and(|name| !OWN_TABLES.contains(&name));
            let entries = || registry.iter().flat_map(|table| table.entries()).filter(|(name, _)| is_stored(name));
            self.put(entries().count());
            for (name, table) in entries() {
                self.value(name.slot);
                self.value(table.slot);
            }
            self.put(self.lua.roots.tasks.len());
            for task in self.lua.roots.tasks.iter().map(|task| task.get()) {
                let link = |thread: *mut LuaState| (!thread.is_null()).then_some(thread);
                let mut chain: Vec<_> = std::iter::successors(link(task.running), |&at| link((*at).resumer)).collect();
                chain.reverse();
                self.optional(task.root, tag::THREAD);
                self.put(chain.len());
                for &thread in &chain {
                    self.value(TValue::object(thread, tag::THREAD));
                }
                self.chains.push(chain);
            }
        }
    }

    fn put(&mut self, number: usize) {
        self.contents.put(number as u64);
    }

    fn optional<T>(&mut self, object: *mut T, tag: u32) {
        self.value(if object.is_null() { TValue::NIL } else { TValue::object(object, tag) });
    }

    fn value(&mut self, value: TValue) {
        let (kind, rest) = match value.tag {
            tag::NIL => (value_kind::NIL, 0),
            tag::BOOLEAN => (value_kind::BOOLEAN, value.is_true().into()),
            tag::NUMBER => match value.as_number() {
                whole if whole.fraction() == 0 => (value_kind::WHOLE_NUMBER, to_zigzag(whole.to_int().into())),
                number => (value_kind::NUMBER, to_zigzag(number.raw().into())),
            },
            tag::DEAD_KEY => (value_kind::DEAD_KEY, (value.bits as u32).into()),
            tag::SHORT_TEXT | tag::LONG_TEXT => (value_kind::TEXT, self.number(value) as u64),
            _ => (value_kind::OBJECT, self.number(value) as u64),
        };
        self.contents.put(rest << value_kind::BITS | kind);
    }

    /// Lists a string or an object that is met for the first time.
    fn number(&mut self, value: TValue) -> usize {
        *self.numbers.entry(value.bits).or_insert_with(|| {
            if value.is_text() {
                self.texts.push(value.pointer());
                self.texts.len() - 1
            } else {
                self.objects.push(value);
                self.objects.len() - 1
            }
        })
    }

    /// Without the nils at their end.
    fn values(&mut self, values: &[TValue]) {
        let count = values.iter().rposition(|value| !value.is_nil()).map_or(0, |last| last + 1);
        self.put(count);
        for &value in &values[..count] {
            self.value(value);
        }
    }

    /// Lists a literal, those inside it, and the closures that they may give again.
    unsafe fn literal(&mut self, literal: *mut Proto) {
        if self.numbers.contains_key(&literal.addr()) {
            return;
        }
        self.numbers.insert(literal.addr(), self.literals.len());
        self.literals.push(literal);
        // SAFETY: a literal keeps its children, and its last closure is cleared before that is freed.
        unsafe {
            if !(*literal).last_closure.is_null() {
                self.number(TValue::object((*literal).last_closure, tag::CLOSURE));
            }
            for index in 0..(*literal).child_count as usize {
                self.literal(*(*literal).children.add(index));
            }
        }
    }

    unsafe fn object(&mut self, object: TValue) {
        // SAFETY: the tag says what the object is, and its counts are those of what follows it.
        unsafe {
            let Some(serial) = Value::new(object).serial() else {
                return self.value(*(*object.pointer::<UpVal>()).slot);
            };
            self.contents.put(serial.number.into());
            self.contents.put(identity_of(&object).into());
            match object.tag {
                tag::TABLE => self.table(object.pointer()),
                tag::THREAD => self.thread(object.pointer()),
                tag::NATIVE => {
                    let native = object.pointer::<CClosure>();
                    self.values(slice::from_raw_parts(values_of(native), (*native).value_count.into()));
                }
                _ => {
                    let (closure, literal) = (object.pointer(), (*object.pointer::<LClosure>()).prototype);
                    self.literal(literal);
                    self.put(((*literal).last_closure == closure).into());
                    for index in 0..(*literal).capture_count as usize {
                        self.value(TValue::object(*variables_of(closure).add(index), tag::VARIABLE));
                    }
                }
            }
        }
    }

    unsafe fn table(&mut self, table: *mut RawTable) {
        // SAFETY: the items and nodes are the table's own, and a key that is not dead is live.
        unsafe {
            self.optional((*table).metatable, tag::TABLE);
            match (*table).array_size as usize {
                0 => self.values(&[]),
                size => self.values(slice::from_raw_parts((*table).array, size)),
            }
            let index_of = |node: *mut Node| node.offset_from_unsigned((*table).nodes);
            self.contents.put((*table).salt.into());
            self.put(((*table).has_dead_texts != 0).into());
            self.put(index_of((*table).last_free));
            for node in own_nodes(table) {
                self.value(node.key);
                if !node.key.is_nil() {
                    self.value(node.value);
                    self.put(if node.next.is_null() { 0 } else { index_of(node.next) + 1 });
                }
            }
        }
    }

    unsafe fn thread(&mut self, thread: *mut LuaState) {
        // SAFETY: a collection marks or clears every slot of a stack, so all are live.
        unsafe {
            self.put(PHASES.iter().position(|&phase| phase == (*thread).phase).unwrap_or(0));
            self.values(slice::from_raw_parts((*thread).stack, (*thread).stack_size as usize));
            let calls: Vec<_> = frames(thread).collect();
            self.put(calls.len());
            for &frame in calls.iter().rev() {
                let literal = prototype_of(frame);
                self.put(position_of(frame));
                self.put(((*frame).wanted == wanted::OPPOSITE_BRANCH).into());
                if (*literal).is_vararg != 0 {
                    let arguments = (*frame).base.offset_from_unsigned((*frame).function) - 1;
                    self.put(arguments - usize::from((*literal).parameter_count));
                }
            }
            let next = |&frame: &*mut CallInfo| Some((*frame).next).filter(|next| !next.is_null());
            self.put(std::iter::successors(Some((*thread).frame), next).count() - 1);
            self.put(if calls.is_empty() { 0 } else { (*thread).list_end as usize / size_of::<TValue>() });

            let variables = sound_variables(thread, self.standing(thread), &mut 0, usize::MAX);
            for &variable in &variables {
                self.number(TValue::object(variable, tag::VARIABLE));
            }
            self.open_variables.push(variables);
        }
    }

    unsafe fn standing(&self, thread: *mut LuaState) -> Standing {
        // SAFETY: the thread is live.
        match unsafe { (*thread).phase } {
            Phase::Suspended => Standing::Waiting,
            Phase::Running if self.chains.iter().any(|chain| chain.last() == Some(&thread)) => Standing::Running,
            Phase::Running if self.chains.iter().any(|chain| chain.contains(&thread)) => Standing::Waiting,
            _ => Standing::Inert,
        }
    }
}
