//! `plan.txt`: which count a campaign is, and how it is cut into tasks.

use queens_count::Size;
use queens_count::colour_split::{Grain, Join, Plan, join_of_numbering, numbering_of};

use super::Checksum;

/// Of the folder as a whole: the plan, the records and the rulings.
const FORMAT_VERSION: u32 = 1;

/// Above the plan of the largest board.
const MAX_TASKS: u64 = 1 << 32;

const HEADING: &str = "queens campaign";

#[derive(Debug)]
pub(crate) struct PlanFile {
    pub size: Size,
    pub plan: Plan,
    pub twice: bool,
    pub fingerprint: Checksum,
    pub text: String,
}

impl PlanFile {
    pub fn new(size: Size, plan: Plan, twice: bool) -> Self {
        let Grain { even_rows, odd_rows, columns } = plan.grain();
        let body = format!(
            "{HEADING} {FORMAT_VERSION}\nn {}\nnumbering {}\ngrain {even_rows} {odd_rows} {columns}\n\
             tasks {}\nsets {}\ncomputations {}\n",
            size.get(),
            plan.numbering(),
            plan.len(),
            sets(&plan),
            1 + u8::from(twice)
        );
        let fingerprint = Checksum::of([&body]);
        Self { size, plan, twice, fingerprint, text: format!("{body}fingerprint {fingerprint}\n") }
    }

    /// The error completes the sentence "the plan ...".
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines: Vec<&str> = text
            .trim_start_matches('\u{feff}')
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let field = |name: &str| lines.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let number = |name: &str| field(name)?.parse::<u32>().ok();
        field(HEADING).ok_or("is not that of a queens campaign, or is cut short")?;
        let newest = Join::ALL.iter().copied().map(numbering_of).fold(0, u32::max);
        for (name, what, known) in
            [(HEADING, "format", FORMAT_VERSION), ("numbering", "task numbering", newest)]
        {
            if let Some(version) = number(name).filter(|&version| version > known) {
                return Err(format!(
                    "has {what} version {version}, and this queens knows up to {known}: use a newer one"
                ));
            }
        }
        let described = || {
            let (last, body) = lines.split_last()?;
            let written = Checksum::parse(last.strip_prefix("fingerprint ")?)?;
            (written == Checksum::of(body.iter().flat_map(|line| [line, "\n"]))).then_some(())?;
            let grain: Vec<u16> =
                field("grain")?.split(' ').map(|part| part.parse().ok()).collect::<Option<_>>()?;
            let [even_rows, odd_rows, columns] = grain.try_into().ok()?;
            let size = Size::new(number("n")? as usize).ok()?;
            let plan = Plan::new(
                size,
                join_of_numbering(number("numbering")?)?,
                Grain { even_rows, odd_rows, columns },
            );
            (plan.len() <= MAX_TASKS).then_some(())?;
            Some((Self::new(size, plan, number("computations")? == 2), written))
        };
        match described() {
            None => Err("is damaged or cut short: it does not match its fingerprint".into()),
            Some((file, written)) if file.fingerprint == written => Ok(file),
            Some(_) => Err("numbers its tasks otherwise than this queens does".into()),
        }
    }
}

/// A hash of what a spread of tasks are made of, so that two programs that number them differently cannot
/// share a campaign.
fn sets(plan: &Plan) -> Checksum {
    const TASKS: u64 = 64;
    let tasks = (0..TASKS).map(|turn| plan.task(turn * plan.len() / TASKS));
    let sets = tasks.flat_map(|task| task.parts()).flatten();
    Checksum::of(sets.flat_map(|set| [set.lines, set.rank, set.copies.into()]).map(u16::to_le_bytes))
}
