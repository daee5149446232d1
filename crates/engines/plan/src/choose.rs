//! Picks the method for a question, by what each would cost.

use queens_board::{CancelToken, Piece, Symmetries, Symmetry, Turn};
use queens_count::colour_split::{self, Constraints, Grain, Join, fastest_join};
use queens_count::ladder::Rung;
use queens_count::{Kernel, Size, half_turn, sweep};
use queens_list::Census;
use queens_list::rooks::{BigUint, Forbidden};

use crate::methods::ladder::Ladder;
use crate::methods::permanent::Permanent;
use crate::methods::search::Search;
use crate::methods::split;
use crate::{Means, Only, Plan, Question, Refusal};

/// Work that is expected to take less than this many seconds is not worth a thread.
pub const INSTANT: f64 = 0.002;

/// A search of more than 32 rows is refused if it would take more seconds than this: 1,000 years.
const MILLENNIUM: f64 = 1000.0 * 365.25 * 24.0 * 3600.0;

/// No term of the colour split takes less than this many seconds.
const QUICKEST_TERM: f64 = 2e-10;

/// The method that someone asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wish {
    /// Whichever is the fastest.
    #[default]
    Fastest,
    /// The colour split, with this join or the faster.
    Split(Option<Join>),
    /// One for learning.
    Ladder(Rung),
}

/// How to get an answer.
#[derive(Debug)]
pub enum Way {
    /// It has come sooner than a plan would have.
    Known {
        /// Of [what the question sums](Question::summed).
        solutions: BigUint,
        /// A formula, or a search.
        means: Means,
        /// The pieces placed.
        work: u64,
    },
    /// By adding up tasks.
    Tasks(Plan),
}

/// What a count that keeps no ledger runs on. The default has no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    /// It can decide which join is faster.
    pub kernel: Option<Kernel>,
    /// For one thread. A method that needs more is passed over, if another will do.
    pub memory: Option<u64>,
    /// GPUs want tasks of another shape.
    pub is_gpu: bool,
}

/// Whether a plan is for one run, or is to be stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Now(Machine),
    Campaign,
}

/// For a count that keeps no ledger.
pub fn way(question: &Question, wish: Wish, machine: Machine, cancel: &CancelToken) -> Result<Way, Refusal> {
    if let Some(plan) = prescribed(question, wish, Use::Now(machine))? {
        return Ok(Way::Tasks(plan));
    } else if let Some(solutions) = by_formula(question, cancel)? {
        return Ok(Way::Known { solutions, means: Means::Formula, work: 0 });
    }
    let (census, mut pauses) = (census(question)?, 0..8);
    // Most questions are answered sooner than threads can be started.
    match census.count_on(&census.root(), 0..1, machine.kernel.unwrap_or_else(Kernel::best), || {
        pauses.next().is_some()
    }) {
        Some(part) => Ok(Way::Known { solutions: part.value.into(), means: Means::Search, work: part.steps }),
        None => cheapest(question, census, Use::Now(machine), cancel).map(Way::Tasks),
    }
}

/// The plan for a campaign, which is alike on every machine. There is none if a formula is far quicker than any.
/// The ladder and dark rows have no numbering, so theirs cannot be stored.
pub fn for_campaign(question: &Question, wish: Wish, cancel: &CancelToken) -> Result<Option<Plan>, Refusal> {
    if let Some(plan) = prescribed(question, wish, Use::Campaign)? {
        return Ok(Some(plan.refined_to(64)));
    }
    match census(question).and_then(|census| cheapest(question, census, Use::Campaign, cancel)) {
        Ok(plan) if plan.cost() < 10.0 => Ok(Some(plan.refined_to(64))),
        _ if by_formula(question, cancel)?.is_some() => Ok(None),
        slow => slow.map(|plan| Some(plan.refined_to(64))),
    }
}

/// The tree join's plan with no use of symmetry, if that is quicker than a search. Each term then stands for itself.
pub fn unweighted_terms(question: &Question) -> Option<Plan> {
    let puzzle = question.puzzle();
    // A large board's census takes a while.
    Constraints::of(puzzle)?;
    let seconds = Census::new(puzzle, None).ok()?.cost() * f64::from(Symmetries::of(puzzle).order());
    terms_under(question, Symmetries::NONE, seconds)
}

/// The tree join's plan that uses only this `group` of the puzzle's symmetries, if it beats a way that takes these `seconds`.
pub fn terms_under(question: &Question, group: Symmetries, seconds: f64) -> Option<Plan> {
    let (puzzle, n) = (question.puzzle(), question.n());
    let constraints = Constraints::of(puzzle).filter(|_| !queens_list::is_impossible(puzzle))?;
    (seconds > INSTANT && constraints.terms(n) * QUICKEST_TERM < seconds).then_some(())?;
    let grain = Grain::coarse(n, Join::Tree);
    let plan = colour_split::Plan::under(Size::new(n).ok()?, Join::Tree, constraints, group, grain);
    // It has a puzzle's numbering in name only, so it must never be stored.
    (plan.cost() < seconds).then(|| Plan::new(question, plan))
}

/// The placements of rooks that a symmetry of the puzzle leaves unchanged: a turn, or the reflection in a diagonal.
pub fn rooks_unchanged_by(
    question: &Question,
    symmetry: Symmetry,
    cancel: &CancelToken,
) -> Result<BigUint, Refusal> {
    if queens_list::is_impossible(question.puzzle()) {
        return Ok(BigUint::ZERO);
    }
    let forbidden = Forbidden::new(question.puzzle(), cancel).map_err(Refusal::of)?;
    let too_large =
        || Refusal::of("this board is too large for a count of rooks with a symmetry and forbidden squares");
    forbidden.unchanged_by(symmetry, cancel)?.ok_or_else(too_large)
}

/// The plan where there is nothing to weigh: a method is asked for, or a blank board has one that always wins.
fn prescribed(question: &Question, wish: Wish, purpose: Use) -> Result<Option<Plan>, Refusal> {
    let (puzzle, size) = (question.puzzle(), || Size::new(question.n()).map_err(Refusal::of));
    let is_blank = puzzle.is_blank();
    Ok(match (wish, question.only()) {
        (Wish::Ladder(rung), _) => Some(Plan::new(question, Ladder(rung, size()?))),
        // A single row set leaves the star join's other 15 lanes empty.
        (_, Only::DarkRows(rows)) => {
            let plan = colour_split::Plan::of_dark_rows(size()?, wish.join().unwrap_or(Join::Tree), rows);
            Some(Plan::new(question, plan.map_err(Refusal::of)?))
        }
        _ if question.is_of_blank_board() => {
            let kernel = if let Use::Now(machine) = purpose { machine.kernel } else { None };
            let join = wish.join().unwrap_or(fastest_join(question.n(), kernel));
            Some(Plan::new(
                question,
                colour_split::Plan::new(size()?, join, purpose.grain(question.n(), join)),
            ))
        }
        (_, Only::UnchangedBy(Turn::Half)) if is_blank => {
            half_turn::Plan::usual(puzzle).and_then(|plan| purpose.fit(Plan::new(question, plan)))
        }
        (_, Only::UnchangedBy(_)) => None,
        (Wish::Split(join), _) => by_colours(question, join),
        (Wish::Fastest, _) if is_blank => {
            sweep::Plan::usual(puzzle).and_then(|plan| purpose.fit(Plan::new(question, plan)))
        }
        (Wish::Fastest, _) => None,
    })
}

fn by_formula(question: &Question, cancel: &CancelToken) -> Result<Option<BigUint>, Refusal> {
    let puzzle = question.puzzle();
    if queens_list::is_impossible(puzzle) {
        return Ok(Some(BigUint::ZERO));
    } else if puzzle.rules().piece != Piece::Rook {
        return Ok(None);
    }
    let forbidden = Forbidden::new(puzzle, cancel).map_err(Refusal::of)?;
    Ok(question
        .turn()
        .map_or_else(|| forbidden.count(cancel), |turn| forbidden.unchanged_by(turn.into(), cancel))?)
}

fn census(question: &Question) -> Result<Census, Refusal> {
    let (puzzle, n) = (question.puzzle(), question.n());
    let most = question.turn().map_or(Size::MAX, |turn| if turn == Turn::Half { 48 } else { 64 });
    if puzzle.is_blank()
        && n > most
        && puzzle.rules().piece != Piece::Rook
        && !queens_list::is_impossible(puzzle)
    {
        return Err(Refusal::of(format!("a board of size {n} is too large to count: the limit is {most}")));
    }
    Census::new(puzzle, question.turn()).map_err(Refusal::of)
}

/// Any other method's cost is known far better than a search's, which is often too low.
fn cheapest(
    question: &Question,
    census: Census,
    purpose: Use,
    cancel: &CancelToken,
) -> Result<Plan, Refusal> {
    let (puzzle, seconds) = (question.puzzle(), census.cost());
    // Making the plan of a large board takes a while.
    let could_split = |constraints: Constraints| {
        constraints.terms(question.n()) * QUICKEST_TERM < seconds * f64::from(Symmetries::of(puzzle).order())
    };
    let others = match question.turn() {
        None if puzzle.rules().piece == Piece::Rook => {
            vec![Permanent::new(puzzle, None).map(|it| Plan::new(question, it))]
        }
        _ if seconds <= INSTANT => Vec::new(),
        None => vec![
            sweep::Plan::usual(puzzle).map(|plan| Plan::new(question, plan)),
            Constraints::of(puzzle).filter(|&it| could_split(it)).and_then(|_| by_colours(question, None)),
        ],
        Some(Turn::Half) => vec![half_turn::Plan::usual(puzzle).map(|plan| Plan::new(question, plan))],
        Some(Turn::Quarter) => Vec::new(),
    };
    let allowance = if puzzle.rules().piece == Piece::Rook { 10.0 } else { 1.0 };
    let best = others
        .into_iter()
        .flatten()
        .filter_map(|plan| purpose.fit(plan))
        .min_by(|a, b| a.cost().total_cmp(&b.cost()));
    if let Some(plan) = best.filter(|plan| plan.cost() < allowance * seconds) {
        return Ok(plan);
    }
    let open = question.n().saturating_sub(puzzle.queens().len());
    if open > Size::MAX && seconds > MILLENNIUM && !(puzzle.is_blank() && puzzle.rules().piece != Piece::Rook)
    {
        return Err(Refusal::of(format!(
            "this board is too open to count: with {open} empty rows, the limit is what a search can do in \
             1,000 years; give more queens or block more squares"
        )));
    }
    Ok(Plan::new(question, Search::usual(census, seconds, cancel)?))
}

/// The colour split of a puzzle, by this join or the faster. There is none if no term is left.
fn by_colours(question: &Question, join: Option<Join>) -> Option<Plan> {
    let plan = |join| split::of_puzzle(question.puzzle(), join, Grain::coarse(question.n(), join));
    let first = plan(join.unwrap_or(Join::Tree))?;
    // The star join has its overheads on tight boards too, so it wins no sooner than on a blank one.
    let could_lose = join.is_none() && fastest_join(question.n(), None) == Join::Star && first.cost() >= 1.0;
    let star = could_lose.then(|| plan(Join::Star)).flatten().filter(|star| star.cost() < first.cost());
    Some(Plan::new(question, star.unwrap_or(first)))
}

impl Wish {
    /// The join that it names.
    pub fn join(self) -> Option<Join> {
        if let Self::Split(join) = self { join } else { None }
    }
}

impl Use {
    fn fit(self, plan: Plan) -> Option<Plan> {
        let Self::Now(Machine { memory: Some(memory), .. }) = self else { return Some(plan) };
        Some(plan.within(memory)).filter(|plan| plan.memory().least <= memory)
    }

    fn grain(self, n: usize, join: Join) -> Grain {
        match self {
            Self::Campaign => Grain::of_campaign(n, join),
            Self::Now(Machine { is_gpu: true, .. }) => Grain::of_gpu(n),
            Self::Now(_) => Grain::coarse(n, join),
        }
    }
}
