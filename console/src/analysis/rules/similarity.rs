//! Which names are slips of the finger for which.

/// Longer names are no slips of the finger, and would be slow to compare.
const LONGEST_COMPARED: usize = 64;

/// Known names, ready to be searched.
pub struct Dictionary(Vec<Entry>);

struct Entry {
    name: String,
    lower_case: String,
    length: usize,
    letters: u64,
}

impl Entry {
    fn new(name: String) -> Self {
        let lower_case = name.to_lowercase();
        let letters = lower_case.chars().fold(0, |letters, letter| letters | 1 << (letter as u32 % 64));
        Self { length: name.chars().count(), name, lower_case, letters }
    }
}

impl Dictionary {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        Self(names.map(Entry::new).collect())
    }

    /// The nearest name, if one slip for every three letters explains the difference.
    pub fn closest(&self, name: &str) -> Option<&str> {
        let wanted = Some(Entry::new(name.to_owned())).filter(|entry| entry.length <= LONGEST_COMPARED)?;
        let slips = wanted.length / 3;
        // A slip changes the length by at most one, and the set of letters by at most two.
        let near = self.0.iter().filter(|other| {
            other.length.abs_diff(wanted.length) <= slips
                && (other.letters ^ wanted.letters).count_ones() as usize <= 2 * slips
        });
        let rated = near.map(|other| (strsim::osa_distance(&wanted.lower_case, &other.lower_case), &other.name[..]));
        let likeness = |other| strsim::jaro_winkler(name, other);
        let best = rated.filter(|&(distance, _)| distance <= slips).min_by(|one, other| {
            one.0.cmp(&other.0).then_with(|| likeness(other.1).total_cmp(&likeness(one.1))).then(one.1.cmp(other.1))
        });
        best.map(|(_, other)| other)
    }
}

/// Whether two names differ as by one slip, rather than as two of a family do: `x1` and `x2`, `posx` and `posy`.
pub fn is_slip(one: &[u8], other: &[u8]) -> bool {
    const SHORTEST: usize = 4;
    /// Letters that tell names apart at the edge of a word: axes, sides, deltas, plurals.
    const QUALIFIERS: &[u8] = b"xyzwlrabcdtspv";

    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    if long.len() - short.len() > 1 || long.len() < SHORTEST || long.len() > LONGEST_COMPARED || short == long {
        return false;
    }
    if short.eq_ignore_ascii_case(long) {
        return true;
    }
    let at = short.iter().zip(long).take_while(|(a, b)| a == b).count();
    let is_at_edge = at == 0 || at + 1 == long.len() || long[at - 1] == b'_' || long[at + 1] == b'_';
    match (&short[at..], &long[at..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b) == (d, c) && rest == others => {
            [a, b].iter().all(|letter| letter.is_ascii_alphabetic() && !b"xyz".contains(letter))
        }
        (rest, [extra, others @ ..]) if rest == others => {
            let is_doubled = at > 0 && long[at - 1] == *extra;
            let is_last = is_at_edge || matches!(others, [b'x' | b'y' | b'z']);
            let is_qualifier = at == 0 || b"xyz".contains(extra) || (is_last && QUALIFIERS.contains(extra));
            extra.is_ascii_alphabetic() && (is_doubled || (long.len() > SHORTEST && !is_qualifier))
        }
        ([a, rest @ ..], [b, others @ ..]) if rest == others => {
            let are_axes = [a, b].iter().all(|letter| b"xyzwh".contains(letter));
            long.len() > SHORTEST && !is_at_edge && !are_axes && a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
        }
        _ => false,
    }
}
