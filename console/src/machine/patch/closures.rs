//! Gives the game's closures the new code of their literals, in place, so that whatever holds one sees the edit.

use std::collections::{HashMap, HashSet};

use super::copy::Copier;
use super::live::Live;
use super::new_code::NewCode;

/// Each closure keeps the variables that it had, found by name. The error says why a replay is needed.
pub fn recode<'v>(
    live: &Live<'v>,
    code: &NewCode<'v>,
    copier: &mut Copier<'_, 'v>,
    ambiguous: &HashSet<u64>,
) -> Result<(), String> {
    // A closure that has outgrown its room is known to the game by its forwarder.
    let mut outermost = HashMap::new();
    for &object in live.objects.values().rev() {
        outermost.extend(live.closure(object).and_then(|closure| Some((closure.value().serial()?, object))));
    }
    let mut changes = Vec::new();
    for idle in live.lua.closures_for_patching() {
        let closure = idle.function();
        let Some((version, function)) = live.literal(closure.code()) else { continue };
        if ambiguous.contains(&version.identity(function)) {
            let title = version.symbols().functions[function].title();
            return Err(format!("it is unclear which of the new functions takes the place of {title}"));
        }
        let Some(successor) = code.successor(version, function) else { continue };
        let known_as = closure.value().serial().and_then(|id| outermost.get(&id));
        let variables =
            code.variables(live.lua, successor, |name| match (live.captured_local(closure, name), known_as) {
                (None, Some(&object)) => copier.newly_captured(object, name),
                (held, _) => Ok(held),
            })?;
        changes.push((idle, code.literal(successor), variables));
    }
    for (idle, literal, variables) in changes {
        live.lua.recode(idle, literal, &variables, live.forwarder);
    }
    Ok(())
}
