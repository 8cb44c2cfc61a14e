//! How much of PICO-8's room for code a cart takes.

use kart8_console::cart::{CODE_BLOCK_SIZE, Source, compressed_size};
use kart8_console::dialect::{CHARACTER_LIMIT, TOKEN_LIMIT, counted_tokens};
use serde::Serialize;

pub const LIMITS: Size = Size { tokens: TOKEN_LIMIT, characters: CHARACTER_LIMIT, compressed: CODE_BLOCK_SIZE };
const HEADINGS: [&str; 3] = ["tokens", "characters", "compressed"];

pub struct Sizes {
    pub total: Size,
    /// Each file is compressed alone, so those figures add up to more than the total.
    pub files: Vec<(String, Size)>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Size {
    pub tokens: usize,
    pub characters: usize,
    pub compressed: usize,
}

impl Sizes {
    pub fn of(source: &Source) -> Option<Self> {
        let tokens = counted_tokens(source).ok()?;
        let tokens_before = |offset| tokens.partition_point(|&start| start < offset);
        let mut files: Vec<(&str, usize, Vec<u8>)> = Vec::new();
        for (file, range) in source.pieces() {
            let index = files.iter().position(|(known, ..)| *known == file).unwrap_or_else(|| {
                files.push((file, 0, Vec::new()));
                files.len() - 1
            });
            files[index].1 += tokens_before(range.end) - tokens_before(range.start);
            files[index].2.extend(&source.text()[range]);
        }
        let total = Size::of(tokens.len(), source.text());
        let size = |tokens, text: &[u8]| if text == source.text() { total } else { Size::of(tokens, text) };
        let files = files.iter().map(|(file, tokens, text)| ((*file).to_owned(), size(*tokens, text))).collect();
        Some(Self { total, files })
    }

    /// A sentence for each limit that is passed.
    pub fn excesses(&self) -> Vec<String> {
        let figures = self.total.figures().into_iter().zip(LIMITS.figures());
        let passed =
            figures.zip(["tokens", "characters", "compressed bytes"]).filter(|((used, limit), _)| used > limit);
        let describe =
            |((used, limit), unit)| format!("{used} {unit} are {} over PICO-8's limit of {limit}", used - limit);
        passed.map(describe).collect()
    }

    pub fn table(&self) -> String {
        let cells = |size: &Size| size.figures().map(|figure| figure.to_string());
        let mut rows = vec![("", HEADINGS.map(str::to_owned))];
        if self.files.len() > 1 {
            rows.extend(self.files.iter().map(|(file, size)| (file.as_str(), cells(size))));
        }
        // Rounded up, so that only a cart that fits shows 100% or less.
        let share =
            |column: usize| format!("{}%", (100 * self.total.figures()[column]).div_ceil(LIMITS.figures()[column]));
        rows.extend([("total", cells(&self.total)), ("limit", cells(&LIMITS)), ("used", [0, 1, 2].map(share))]);
        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let line = |(name, [tokens, characters, compressed]): (&str, [String; 3])| {
            format!("{name:width$}  {tokens:>6}  {characters:>10}  {compressed:>10}\n")
        };
        rows.into_iter().map(line).collect()
    }
}

impl Size {
    fn of(tokens: usize, code: &[u8]) -> Self {
        Self { tokens, characters: code.len(), compressed: compressed_size(code) }
    }

    fn figures(&self) -> [usize; 3] {
        [self.tokens, self.characters, self.compressed]
    }
}
