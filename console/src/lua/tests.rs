//! The layer's own promises, below any cart.

use std::ffi::c_int;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::layout::{LuaState, RawTable, TValue};
use super::*;
use crate::board::library::Library;
use crate::board::{Board, Launch};
use crate::cart::Cart;
use crate::hardware::fix::Fix;
use crate::{Clock, MemoryFiles};

unsafe extern "C" {
    fn luaH_new(thread: *mut LuaState) -> *mut RawTable;
    fn luaH_resize(thread: *mut LuaState, table: *mut RawTable, array_size: c_int, node_count: c_int);
    fn luaH_set(thread: *mut LuaState, table: *mut RawTable, key: *const TValue) -> *mut TValue;
}

/// Indices, other numbers, booleans, and short and long strings.
fn key(lua: &Runtime, choice: i32) -> Value<'_> {
    match choice {
        0..40 => (choice - 2).into(),
        40..46 => Fix::from_raw(choice * 0x1234).into(),
        46..48 => (choice == 46).into(),
        48..52 => lua.text(format!("{choice:>70}").as_bytes()),
        _ => lua.text(format!("k{choice}").as_bytes()),
    }
}

fn values(table: Table) -> Vec<Option<Fix>> {
    table.entries().map(|(_, value)| value.to_number()).collect()
}

/// Each step sets or clears a key.
fn steps() -> impl Strategy<Value = Vec<(i32, bool)>> {
    (0..70i32).prop_flat_map(|first| prop::collection::vec((first..80, prop::bool::weighted(0.7)), 0..200))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn tables_end_up_as_lua_would_leave_them(array_size in 0..6u16, node_count in 0..6u16, steps in steps()) {
        let lua = Runtime::new();
        let (ours, main) = (lua.table(array_size, node_count), lua.roots.main);
        // SAFETY: nothing is collected, and of C's table only the items and nodes are read. No key is nil.
        unsafe {
            let stock = Table::new(luaH_new(main));
            luaH_resize(main, stock.raw, array_size.into(), node_count.into());
            for (choice, is_set) in steps {
                let (key, value) = (key(&lua, choice), Value::from(is_set.then_some(choice)));
                lua.set(ours, key, value);
                *luaH_set(main, stock.raw, &key.slot) = value.slot;
                prop_assert_eq!(values(ours), values(stock));
                prop_assert_eq!((*ours.raw).array_size, (*stock.raw).array_size);
            }
        }
    }

    #[test]
    fn collections_do_not_change_the_order_of_a_table(steps in steps()) {
        let (mut collected, untouched) = (Runtime::new(), Runtime::new());
        for (choice, is_set) in steps {
            for lua in [&collected, &untouched] {
                lua.set(lua.registry_table("table"), key(lua, choice), is_set.then_some(choice).into());
            }
            collected.collect();
        }
        prop_assert_eq!(values(collected.registry_table("table")), values(untouched.registry_table("table")));
    }
}

#[test]
fn keys_that_all_collide_end_up_on_short_chains() {
    let lua = Runtime::new();
    let table = lua.table(0, 0);
    let key = |index: i32| Value::from(Fix::from_raw(index * 32767));
    for index in 1..=30_000 {
        lua.set(table, key(index), index.into());
    }
    for index in 1..=30_000 {
        assert_eq!(table.get(key(index)).to_number(), Some(Fix::from_int(index)));
    }
    // SAFETY: the table is live, and its chains stay among its nodes.
    unsafe {
        for node in growth::own_nodes(table.raw) {
            let chain = std::iter::successors(Some(node), |node| node.next.as_ref());
            assert!(chain.count() <= hashing::LONGEST_CHAIN);
        }
    }
}

#[test]
fn an_object_keeps_its_serial_and_is_identified_on_first_use() {
    let lua = Runtime::new();
    let (unused, used) = (Value::from(lua.table(0, 0)), Value::from(lua.table(0, 0)));
    let last = lua.made(ObjectKind::Table);
    assert_eq!(unused.serial(), Some(Serial { kind: ObjectKind::Table, number: last - 1 }));
    assert_eq!([lua.identity(used), lua.identity(unused), lua.identity(used)], [1, 2, 1]);
    assert_eq!(lua.identity(lua.native(|_| Outcome::NOTHING, [])), 1);
}

#[test]
fn another_runtimes_value_is_refused() {
    let (lua, other) = (Runtime::new(), Runtime::new());
    let (table, foreign) = (lua.table(0, 0), other.table(0, 0));
    let attempts: [&dyn Fn(); 7] = [
        &|| lua.set(table, 1.into(), foreign.into()),
        &|| lua.set(table, other.text(b"key"), 1.into()),
        &|| lua.set(foreign, 1.into(), 1.into()),
        &|| lua.set_metatable(table, Some(foreign)),
        &|| _ = lua.variable(foreign.into()),
        &|| _ = lua.coroutine(foreign.into()),
        &|| _ = lua.native(|_| Outcome::NOTHING, [foreign.into()]),
    ];
    for attempt in attempts {
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)).is_err());
    }
}

/// Calls an API function with a suspended coroutine, and gives what the call gave.
fn results_of(function: Native) -> Result<Vec<Option<Fix>>, Stop> {
    let cart = Rc::new(Cart::default());
    let launch = Launch { path: "game.p8".into(), cart, parameter: Rc::default() };
    let mut board = Board::new(Rc::new(Library::new(Box::new(MemoryFiles::default()))), &launch, 0, Clock::default());
    board.cpu.allow(1000);
    let mut lua = Runtime::new();
    let code = lua.load(b"return function(f, x) local a, b = f(x) return a, b end", 1, &|_| None).unwrap();
    let body = lua.closure(code, &[]);
    lua.start(Task::Cart, body, &[lua.native(function, []), lua.coroutine(body)]);
    match lua.run(Task::Cart, &mut board) {
        Stop::Finished => Ok(lua.results().iter().map(|value| value.to_number()).collect()),
        stop => Err(stop),
    }
}

#[test]
fn an_outcome_that_the_call_has_moved_on_from_is_harmless() {
    let after_the_stack_moved = results_of(|call| {
        let stale = call.give(7);
        let _ = call.give_many(10_000, |_, _| 8.into());
        stale
    });
    assert_eq!(after_the_stack_moved.unwrap(), [Some(Fix::from_int(8)), None]);
    let without_its_coroutine = results_of(|call| {
        let stale = call.resume();
        let _ = call.give_each([1.into(), 2.into()]);
        stale
    });
    assert!(matches!(without_its_coroutine, Err(Stop::Failed { .. })));
}
