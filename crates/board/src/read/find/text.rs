//! Takes a line apart, or several that brackets join: the words, and what each pair of brackets holds.

use super::bare::{self, QUOTES, words};
use super::brackets::{self, OPENING, Part};
use super::{fen, json, pairs, prose, sizes};
use crate::read::cell;
use crate::read::error::{Result, fail};
use crate::read::item::{Item, Pairs, Row, Sink, Written};
use crate::read::options::Marks;
use crate::square::Name;

/// Reads `text`, which starts on `line`.
pub fn read(line: usize, text: &str, marks: Marks, sink: &mut Sink<'_>) -> Result<()> {
    if bare::is_frame(text, marks).or_else(|cause| fail(line, cause))? {
        return sink(line, Item::Gap);
    }
    let text = &*brackets::without_boxes(text).map_or_else(|| brackets::without_types(text), Into::into);
    let mut finder = Finder { marks, sink, line, has_board: false, has_size: false, has_remnant: false };
    let is_sized = text.contains(|letter: char| letter.is_alphabetic() || letter == '×')
        && text.len() < 20
        && sizes::stated(text).next().is_some();
    let mut as_bare = Err(String::new());
    if let Some(literals) = literals(text) {
        return finder.emit(Item::Literals(literals));
    } else if !text.contains(OPENING) && !is_sized && prose::after_number(text).is_none() {
        if let Some(rows) =
            bare::rows(text).and_then(|rows| rows.map(|row| bare::read(row, marks).ok()).collect())
        {
            return Vec::into_iter(rows).chain([Item::Gap]).try_for_each(|row| finder.emit(row));
        }
        as_bare = bare::read(text, marks);
    }
    let cause = match as_bare {
        Ok(_) if prose::is_remark(text) => String::new(),
        Ok(item) => return finder.emit(item),
        Err(cause) => cause,
    };
    if pairs::is_unplaced(text) {
        return fail(line, pairs::UNPLACED);
    } else if let Some(pair) = pairs::one(text).filter(|_| !is_sized) {
        return finder.emit(Item::Pairs(pair));
    }
    finder.level(text, 0)?;
    let is_blank = |part: Part<'_>| words(part.before).next().is_none();
    let cause = || match cause {
        cause if cause.is_empty() => "this is no board, and has too many numbers for a title".into(),
        cause => cause,
    };
    match finder {
        Finder { has_board: true, has_remnant: true, .. } => {
            fail(line, "some numbers stand apart from the board")
        }
        Finder { has_board: true, .. } => Ok(()),
        _ if has_escaped_rows(text, marks) => fail(
            line,
            r"this holds a board whose line ends are written as \n: print the strings, not their list",
        ),
        Finder { has_size: true, .. } => sink(line, Item::Gap),
        _ if prose::is_title(text, marks) || brackets::parts(text).all(is_blank) => {
            sizes::prompted(text).map_or(Ok(()), |n| sink(line, Item::Hint(n)))?;
            sink(line, Item::Title)
        }
        _ if prose::is_remark(text) => sink(line, Item::Remark(cause())),
        _ => fail(line, cause()),
    }
}

/// As in `['.Q..\n...Q\nQ...\n..Q.']`.
fn has_escaped_rows(text: &str, marks: Marks) -> bool {
    let is_row = |piece: &str| matches!(bare::read(piece, marks), Ok(Item::Row(row)) if row.cells.len() > 1);
    text.split(QUOTES).any(|string| {
        string.contains(r"\n") && string.split(r"\n").filter(|piece| is_row(piece)).nth(1).is_some()
    })
}

/// Those of a line such as `v -1 2 -3 0`. Without the `v`, they must count up from 1 and mostly be negative.
fn literals(text: &str) -> Option<Vec<i64>> {
    let marked = text.trim_start().strip_prefix("v ");
    let literals = || marked.unwrap_or(text).split_whitespace().map(|word| word.parse::<i64>().ok());
    let is_model = || {
        let counts_up = literals()
            .zip(1..)
            .all(|(literal, place)| literal.is_some_and(|it| it == 0 || it.unsigned_abs() == place));
        counts_up && literals().flatten().filter(|&literal| literal < 0).nth(8).is_some()
    };
    (marked.is_some() || is_model()).then(|| literals().collect()).flatten()
}

struct Finder<'a, 'b> {
    marks: Marks,
    sink: &'a mut Sink<'b>,
    /// Of the text that is being read.
    line: usize,
    has_board: bool,
    has_size: bool,
    has_remnant: bool,
}

impl Finder<'_, '_> {
    fn emit(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Size(_) => self.has_size = true,
            Item::Gap | Item::Hint(_) | Item::Digits(_) => {}
            _ => self.has_board = true,
        }
        (self.sink)(self.line, item)
    }

    fn or_fail<T>(&self, outcome: std::result::Result<T, String>) -> Result<T> {
        outcome.or_else(|cause| fail(self.line, cause))
    }

    fn pass(&mut self, text: &str) {
        self.line += text.bytes().filter(|&byte| byte == b'\n').count();
    }

    /// A size holds for the boards before it on its line too.
    fn first_size(&mut self, text: &str) -> Result<()> {
        let is_aside =
            |inside: &&str| inside.len() < 200 && !inside.contains(OPENING) && !inside.contains('"');
        let texts = brackets::parts(text)
            .flat_map(|part| [Some(part.before), part.group.map(|(_, inside)| inside).filter(is_aside)]);
        let first = texts.flatten().flat_map(sizes::stated).find(|item| matches!(item, Item::Size(_)));
        first.map_or(Ok(()), |size| self.emit(size))
    }

    /// Words and groups, inside `depth` brackets.
    fn level(&mut self, text: &str, depth: usize) -> Result<()> {
        self.first_size(text)?;
        let (mut parts, mut pairs) = (brackets::parts(text).peekable(), None);
        while let Some(Part { before, group }) = parts.next() {
            let pair = group.map_or(Ok(None), |group| self.pair(before, group))?;
            self.words(before, &mut pairs, depth)?;
            let Some((opening, inside)) = group else { break };
            if let Some(pair) = pair {
                match &mut pairs {
                    Some((_, pairs)) => pairs.numbers.extend(pair.numbers),
                    None => pairs = Some((self.line, pair)),
                }
                self.pass(inside);
                continue;
            }
            let (start, next) = (self.line, parts.peek().copied());
            if inside.contains(OPENING) {
                self.end_pairs(&mut pairs, depth)?;
                self.branch(opening, inside, depth + 1)?;
            } else if self.may_be_board(before, opening, inside, next.filter(|_| depth == 0)) {
                self.leaf(opening, inside, &mut pairs, depth + 1)?;
            } else if ["board", "size", "n"].contains(&before.trim_start_matches([' ', '.']))
                && opening == '('
            {
                inside.parse().map_or(Ok(()), |n| self.emit(Item::Size(n)))?;
            }
            self.line = start;
            self.pass(inside);
        }
        self.end_pairs(&mut pairs, depth)
    }

    fn words(&mut self, text: &str, pairs: &mut Option<(usize, Pairs)>, depth: usize) -> Result<()> {
        if text.contains(|letter: char| !letter.is_whitespace() && letter != ',') {
            if depth > 0 && words(text).all(pairs::is_placeholder) {
                if pairs.is_some() {
                    return fail(self.line, pairs::UNPLACED);
                } else if words(text).next().is_some() {
                    // A board may have been meant here, so the user is told.
                    (self.sink)(self.line, Item::Title)?;
                }
            }
            sizes::stated(text).try_for_each(|item| self.emit(item))?;
            let found = self.or_fail(prose::read(text, self.marks))?;
            self.has_remnant |= found.has_remnant;
            if found.items.iter().any(|item| !matches!(item, Item::Digits(_))) {
                self.end_pairs(pairs, depth)?;
            }
            found.items.into_iter().try_for_each(|item| self.emit(item))?;
        }
        self.pass(text);
        Ok(())
    }

    fn pair(&self, before: &str, (opening, inside): (char, &str)) -> Result<Option<Pairs>> {
        let plain = bare::two_numbers(inside).map(|numbers| {
            let written = match before {
                _ if prose::mentions(before, |word| matches!(word, "queen" | "q"))
                    && !before.contains('=') =>
                {
                    Written::Clearly
                }
                _ if !prose::names_a_board(before, true) => Written::InWords,
                _ if opening == '[' => Written::AsList,
                _ => Written::Plainly,
            };
            Pairs { numbers: vec![numbers], order: None, written, is_closed: false }
        });
        // `[1/4]` may say how far a program has got, and `size (4-20)` what may be typed.
        let spelt = || {
            let is_aside = opening == '[' || inside.contains('-') && !inside.contains('>');
            pairs::one(inside)
                .map(|pair| Pairs { written: if is_aside { Written::InWords } else { pair.written }, ..pair })
        };
        let pair = plain.or_else(|| (inside.len() < 200 && !inside.contains(OPENING)).then(spelt).flatten());
        let has_squares = pair.is_some()
            || inside.trim_start().starts_with(OPENING)
            || words(inside).next().is_some_and(|first| Name::parse(first).is_some());
        if has_squares && prose::names_blocks(before) {
            return fail(self.line, pairs::NO_BLOCKS);
        }
        Ok(pair)
    }

    fn end_pairs(&mut self, pairs: &mut Option<(usize, Pairs)>, depth: usize) -> Result<()> {
        let Some((line, pairs)) = pairs.take() else { return Ok(()) };
        self.has_board = true;
        (self.sink)(line, Item::Pairs(Pairs { is_closed: depth > 0 || pairs.numbers.len() > 1, ..pairs }))
    }

    /// `main()`, `q[0]`, `[1] 2 4 1 3` and `Conflicts: []` hold none. `next` is what follows on the line.
    fn may_be_board(&self, before: &str, opening: char, inside: &str, next: Option<Part<'_>>) -> bool {
        let mut cells = words(inside);
        let is_short =
            cells.next().is_none_or(|only| self.marks.cell(only).is_some()) && cells.next().is_none();
        let is_last =
            next.is_none_or(|next| next.group.is_none() && !next.before.contains(char::is_alphanumeric));
        let is_apart = !before.ends_with(char::is_alphanumeric)
            && (opening == '[' || inside.contains(',') || before.is_empty() && !inside.is_empty());
        !is_short || is_last && is_apart && prose::names_a_board(before, true)
    }

    /// A group with others in it.
    fn branch(&mut self, opening: char, inside: &str, depth: usize) -> Result<()> {
        if !self.object(opening, inside, depth)? {
            self.level(inside, depth)?;
        }
        self.emit(Item::Gap)
    }

    /// Tells whether it is an object that names its board.
    fn object(&mut self, opening: char, inside: &str, depth: usize) -> Result<bool> {
        let value = if opening == '{' { self.or_fail(json::board(inside))? } else { None };
        let Some(value) = value else { return Ok(false) };
        self.first_size(inside)?;
        self.pass(&inside[..value.as_ptr().addr() - inside.as_ptr().addr()]);
        match value.strip_prefix('"') {
            Some(string) => self.or_fail(bare::read(string, self.marks)).and_then(|item| self.emit(item)),
            // The value is as good as a line of its own.
            None => self.level(value, depth - 1),
        }?;
        Ok(true)
    }

    /// A group with no other in it.
    fn leaf(
        &mut self,
        opening: char,
        inside: &str,
        pairs: &mut Option<(usize, Pairs)>,
        depth: usize,
    ) -> Result<()> {
        let (marks, text) = (self.marks, inside.trim());
        if text.is_empty() {
            return self.emit(Item::Empty);
        } else if self.object(opening, inside, depth)? {
            return Ok(());
        }
        let is_row = |part: &str| {
            let word = part.trim_matches(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter));
            let is_packed = word.len() > 1
                && !word.contains(' ')
                && matches!(bare::read(word, marks), Ok(Item::Row(row)) if row.packed && row.lone.is_none());
            let is_string =
                || word.contains(' ') || word.starts_with('0') && word.len() > 2 || fen::is_fen(word);
            is_packed || part.contains(QUOTES) && is_string() && bare::read(word, marks).is_ok()
        };
        let is_numbers = !text
            .contains(|letter: char| !letter.is_ascii_digit() && !letter.is_whitespace() && letter != ',');
        let rows: Vec<&str> = match bare::rows(inside) {
            Some(rows) => rows.collect(),
            None if !is_numbers && inside.split(',').any(is_row) => inside.split(',').collect(),
            None => return self.one_row(text, pairs, depth),
        };
        self.end_pairs(pairs, depth - 1)?;
        let mut read_to = 0;
        for row in rows.into_iter().map(str::trim).filter(|row| !row.is_empty()) {
            let at = row.as_ptr().addr() - inside.as_ptr().addr();
            self.pass(&inside[std::mem::replace(&mut read_to, at)..at]);
            self.or_fail(bare::read(row, marks)).and_then(|item| self.emit(enclosed(item, 2)))?;
        }
        self.emit(Item::Gap)
    }

    fn one_row(&mut self, text: &str, pairs: &mut Option<(usize, Pairs)>, depth: usize) -> Result<()> {
        let marks = self.marks;
        let item = match bare::read(text.strip_suffix(',').unwrap_or(text), marks) {
            // A progress bar, or the name of a thread.
            Ok(Item::Row(row)) if row.ruler && depth == 1 => return Ok(()),
            Ok(Item::Names(names)) if names.len() == 1 && !text.contains(QUOTES) && names[0].column > 25 => {
                return Ok(());
            }
            Ok(item) => enclosed(item, depth),
            Err(cause) => {
                let cells = words(text)
                    .filter(|word| marks.cell(word).is_some() || pairs::is_placeholder(word))
                    .count();
                let slip = words(text).find(|word| marks.cell(word).is_none());
                if cells > 1
                    && 2 * cells > words(text).count()
                    && pairs::several(text).is_none()
                    && !words(text).any(fen::is_fen)
                    && !text.contains([':', '='])
                {
                    return fail(self.line, slip.map_or(cause, cell::why_not));
                }
                return self.words(text, pairs, depth - 1);
            }
        };
        self.end_pairs(pairs, depth - 1)?;
        self.emit(item)
    }
}

/// `[[0]]` is a matrix, and `[0]` a list.
fn enclosed(item: Item, depth: usize) -> Item {
    let Item::Row(row) = item else { return item };
    let lone = (depth > 1 && row.cells.len() == 1)
        .then(|| if row.cells == [0] { Some(cell::EMPTY) } else { row.lone });
    let listed = depth == 1 && row.cells.len() < 3 && !row.is_drawn();
    Item::Row(Row { enclosed: true, listed, lone: lone.flatten(), ..row })
}
