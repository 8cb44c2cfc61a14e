//! Carries the insertions, removals and moves in a list over to the game's copy, which it may have changed too.

use std::collections::{HashMap, VecDeque};

use super::diff;
use super::graph::Item;

/// Where an item of the merged list comes from. Positions are from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Held(usize),
    New(usize),
}

/// For each old item, its position in the game's list. `as_item` tells what one of the game's values was at start-up.
pub fn find<T: Copy>(old: &[&Item], held: &[T], as_item: impl Fn(T) -> Option<Item>) -> Vec<Option<usize>> {
    let held: Vec<_> = held.iter().map(|&value| as_item(value)).collect();
    let is_object = |item: &Item| matches!(item, Item::Object(_));
    let mut places = if old.len() == held.len() {
        (0..old.len()).map(Some).collect()
    } else {
        let hunks = diff::hunks(old.iter().map(|&item| Some(item)), held.iter().map(Option::as_ref));
        diff::kept_positions(&hunks, old.len())
    };
    // Objects are found wherever they are, since games sort their lists.
    let mut objects: HashMap<&Item, VecDeque<usize>> = HashMap::new();
    for (place, item) in held.iter().enumerate() {
        if let Some(item) = item.as_ref().filter(|item| is_object(item)) {
            objects.entry(item).or_default().push_back(place);
        }
    }
    for (item, place) in old.iter().zip(&mut places) {
        if is_object(item) {
            *place = objects.get_mut(item).and_then(VecDeque::pop_front);
        } else if place.is_some_and(|place| held[place].as_ref().is_some_and(is_object)) {
            *place = None;
        }
    }
    places
}

/// The merged list. `places` is from [`find`], and `origins` has the old position of each new item.
pub fn rearrange(held_count: usize, places: &[Option<usize>], origins: &[Option<usize>]) -> Vec<Pick> {
    let mut cells: Vec<_> = (0..held_count).map(Some).collect();
    for &place in places.iter().flatten() {
        cells[place] = None;
    }
    // The survivors keep the game's order, unless the edit has given them another.
    let survivors: Vec<_> = origins.iter().filter_map(|&origin| places[origin?]).collect();
    let mut destinations = survivors.clone();
    if !origins.iter().flatten().is_sorted() {
        destinations.sort_unstable();
    }
    let mut destination_of = HashMap::new();
    for (&survivor, &destination) in survivors.iter().zip(&destinations) {
        cells[destination] = Some(survivor);
        destination_of.insert(survivor, destination);
    }

    // A new item follows the one that it follows in the code. Those at the end also follow what the game has added.
    let mut inserted_before = vec![Vec::new(); held_count + 1];
    let end_of_old = origins.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let mut next = 0;
    for (position, origin) in origins.iter().enumerate() {
        match origin.map(|origin| places[origin]) {
            Some(Some(place)) => next = destination_of[&place] + 1,
            Some(None) => {}
            None if position >= end_of_old => inserted_before[held_count].push(Pick::New(position)),
            None => inserted_before[next].push(Pick::New(position)),
        }
    }
    let mut merged = Vec::new();
    for (place, inserted) in inserted_before.into_iter().enumerate() {
        merged.extend(inserted);
        merged.extend(cells.get(place).copied().flatten().map(Pick::Held));
    }
    merged
}

/// Such as `gains 2 items and loses 1`.
pub fn describe(old_count: usize, origins: &[Option<usize>]) -> Option<String> {
    let kept = origins.iter().flatten().count();
    let items = |count: usize| super::report::counted(count, "item");
    match (origins.len() - kept, old_count - kept) {
        (0, 0) if origins.iter().is_sorted() => None,
        (0, 0) => Some("is reordered".to_owned()),
        (gained, 0) => Some(format!("gains {}", items(gained))),
        (0, lost) => Some(format!("loses {}", items(lost))),
        (gained, lost) => Some(format!("gains {} and loses {lost}", items(gained))),
    }
}
