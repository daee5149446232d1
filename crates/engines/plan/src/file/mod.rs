//! `plan.txt`: which count a campaign is, and how it is cut into tasks. `docs/long-counts/ledger.md` defines it.

mod wording;

use crate::{Checksum, Numbering, Plan, Refusal};

/// The newest. A blank board's plan is written in version 1, which has no lines for the question.
const FORMAT_VERSION: u32 = 2;

/// Above the plan of the largest board.
const MAX_TASKS: u64 = 1 << 32;

const HEADING: &str = "queens campaign";

/// A plan that can be stored.
#[derive(Debug)]
pub struct PlanFile {
    /// The tasks.
    pub plan: Plan,
    /// The plan's.
    pub numbering: Numbering,
    /// Whether a task is done only when it has been computed two times.
    pub twice: bool,
    /// The checksum of all the rest of the text.
    pub fingerprint: Checksum,
    /// As it is written.
    pub text: String,
}

/// What it takes to make a plan again, and to know that it is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The board's side.
    pub n: usize,
    /// The file's lines for the question, each with its newline.
    pub question: String,
    /// Its number.
    pub numbering: u32,
    /// As the plan has it.
    pub grain: Vec<u32>,
    /// As the file has it.
    pub twice: bool,
    /// As it is written.
    pub fingerprint: String,
}

impl PlanFile {
    /// A volunteers' server sends the question with each report on progress, so it must be short.
    pub const MAX_BYTES: usize = 1 << 18;

    /// # Panics
    /// If the plan has no numbering.
    ///
    /// # Errors
    /// If its text would be too long.
    pub fn new(plan: Plan, twice: bool) -> Result<Self, Refusal> {
        const OUTLINED: u64 = 64;
        let (numbering, question) =
            (plan.numbering().expect("the plan can be stored"), wording::of(plan.question()));
        let grain: String = plan.grain().iter().map(|number| format!(" {number}")).collect();
        // So two programs that number the tasks differently cannot share a campaign.
        let sets = Checksum::of((0..OUTLINED).map(|turn| plan.tasks.outline(turn * plan.len() / OUTLINED)));
        let body = format!(
            "{HEADING} {}\nn {}\n{question}numbering {}\ngrain{grain}\ntasks {}\nsets {sets}\ncomputations {}\n",
            if question.is_empty() { 1 } else { FORMAT_VERSION },
            plan.question().n(),
            numbering.number(),
            plan.len(),
            1 + u8::from(twice)
        );
        let fingerprint = Checksum::of([&body]);
        let text = format!("{body}fingerprint {fingerprint}\n");
        if text.len() > Self::MAX_BYTES {
            return Err(Refusal::of(
                "this puzzle has too many squares for a campaign: its plan would pass 256 kB",
            ));
        }
        Ok(Self { plan, numbering, twice, fingerprint, text })
    }

    /// From the lines of a [`Description`], as a page hands them to its engine.
    ///
    /// # Errors
    /// The text is a whole sentence.
    pub fn of_campaign(lines: &str) -> Result<Self, String> {
        let description = Description::parse(lines).ok_or("the campaign's plan cannot be read")?;
        Self::described(&description).map_err(|reason| format!("the campaign's plan {reason}"))
    }

    /// The only way to make a plan again. A task's number must mean here what it means to others, or an honest result
    /// would be a wrong one.
    ///
    /// # Errors
    /// The text completes the sentence "the plan ...".
    pub fn described(description: &Description) -> Result<Self, String> {
        let Description { n, question, numbering, grain, twice, fingerprint } = description;
        let numbering = Numbering::from_number(*numbering).ok_or_else(|| {
            let known = Numbering::ALL.len();
            format!(
                "has task numbering version {numbering}, and this queens knows up to {known}: use a newer one"
            )
        })?;
        let plan =
            wording::parse(*n, question).and_then(|question| Plan::stored(&question, numbering, grain));
        plan.and_then(|plan| Self::new(plan, *twice).ok())
            .filter(|file| file.fingerprint.to_string() == *fingerprint)
            .ok_or_else(|| "numbers its tasks otherwise than this queens does".into())
    }

    /// # Errors
    /// As for [`described`](Self::described).
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines = lines(text);
        let version = field(&lines, HEADING).ok_or("is not that of a queens campaign, or is cut short")?;
        if let Some(version) = version.parse::<u32>().ok().filter(|&version| version > FORMAT_VERSION) {
            return Err(format!(
                "has format version {version}, and this queens knows up to {FORMAT_VERSION}: use a newer one"
            ));
        }
        let checksum = Checksum::of(lines[..lines.len() - 1].iter().flat_map(|line| [line, "\n"]));
        // A newer numbering is named, whatever else is amiss.
        let is_sound = |it: &Description| {
            it.fingerprint == checksum.to_string() || it.numbering as usize > Numbering::ALL.len()
        };
        let damaged = "is damaged or cut short: it does not match its fingerprint";
        let file = Self::described(&Description::parse(text).filter(is_sound).ok_or(damaged)?)?;
        (file.plan.len() <= MAX_TASKS)
            .then_some(file)
            .ok_or_else(|| "has more tasks than a ledger can hold".into())
    }

    /// All that another program needs to make it again.
    pub fn description(&self) -> Description {
        Description::parse(&self.text).expect("it has written them")
    }
}

impl Description {
    /// From the lines of a plan's file. It needs neither `tasks` nor `sets`.
    pub fn parse(text: &str) -> Option<Self> {
        let lines = lines(text);
        let question =
            lines.iter().filter(|line| wording::FIELDS.iter().any(|name| field(&[line], name).is_some()));
        Some(Self {
            n: field(&lines, "n")?.parse().ok()?,
            question: question.flat_map(|line| [line, "\n"]).collect(),
            numbering: field(&lines, "numbering")?.parse().ok()?,
            grain: field(&lines, "grain")?.split(' ').map(|part| part.parse().ok()).collect::<Option<_>>()?,
            twice: field(&lines, "computations")? == "2",
            fingerprint: field(&lines, "fingerprint")?.into(),
        })
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect()
}

fn field<'a>(lines: &[&'a str], name: &str) -> Option<&'a str> {
    lines.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))
}
