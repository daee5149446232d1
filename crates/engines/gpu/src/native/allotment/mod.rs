//! Which GPUs this process has been given. Schedulers say so in `CUDA_VISIBLE_DEVICES` and the like, which the graphics
//! interfaces ignore.

mod cards;
#[cfg(test)]
mod tests;

use cards::Card;

use crate::Adapter;

const CUDA: &str = "CUDA_VISIBLE_DEVICES";
const ROCR: &str = "ROCR_VISIBLE_DEVICES";
const HIP: &str = "HIP_VISIBLE_DEVICES";
const ORDINAL: &str = "GPU_DEVICE_ORDINAL";
const ZE: &str = "ZE_AFFINITY_MASK";

/// The vendors' numbers on the PCI bus.
const NVIDIA: u32 = 0x10de;
const AMD: u32 = 0x1002;
const INTEL: u32 = 0x8086;

/// A variable's name and value.
type List = (&'static str, String);

/// What is known beside the adapters.
struct Machine<'a> {
    variable: &'a dyn Fn(&str) -> Option<String>,
    /// A vendor's own list, if it can be had.
    cards: &'a dyn Fn(u32) -> Option<Vec<Card>>,
}

/// Those of `all` that the variables name, or why there are none, as sentences without the last full stop.
pub(crate) fn allotted(all: &[Adapter]) -> Result<Vec<Adapter>, String> {
    let variable = |name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    let cards = |vendor| match vendor {
        NVIDIA => cards::of_nvidia(),
        AMD => cards::of_amd(),
        _ => None,
    };
    Machine { variable: &variable, cards: &cards }.allotted(all)
}

impl Machine<'_> {
    fn allotted(&self, all: &[Adapter]) -> Result<Vec<Adapter>, String> {
        let Some(first) = self.first_set(&[CUDA, ROCR, HIP, ORDINAL, ZE]) else { return Ok(all.to_vec()) };
        // Slurm sets every vendor's variable, and does not mean a processor's own graphics by any.
        let has = |vendor| all.iter().any(|it| it.vendor == vendor && it.kind == all[0].kind);
        let mut named = Vec::new();
        for vendor in [NVIDIA, AMD, INTEL].into_iter().filter(|&vendor| has(vendor)) {
            let lists = match vendor {
                NVIDIA => Vec::from_iter(self.first_set(&[CUDA])),
                AMD => self.lists_of_amd(has(NVIDIA)),
                _ => Vec::from_iter(self.first_set(&[ZE])),
            };
            named.extend(self.named(vendor, &lists, all)?);
        }
        if named.is_empty() {
            return Err(refusal(&first, "names no GPU that is to be seen"));
        }
        Ok(all.iter().filter(|adapter| named.contains(adapter)).cloned().collect())
    }

    fn first_set(&self, names: &[&'static str]) -> Option<List> {
        names.iter().find_map(|&name| Some((name, (self.variable)(name)?)))
    }

    /// HIP chooses among the cards that ROCr leaves. Where both lists are the same, Slurm has said one thing twice.
    fn lists_of_amd(&self, has_nvidia: bool) -> Vec<List> {
        let later = self.first_set(if has_nvidia { &[HIP, ORDINAL] } else { &[HIP, CUDA, ORDINAL] });
        let mut lists: Vec<_> = self.first_set(&[ROCR]).into_iter().chain(later).collect();
        lists.dedup_by(|later, earlier| later.1 == earlier.1);
        lists
    }

    /// The vendor's adapters that are left when each list has chosen among the cards of the one before.
    fn named<'a>(&self, vendor: u32, lists: &[List], all: &'a [Adapter]) -> Result<Vec<&'a Adapter>, String> {
        let Some(last) = lists.last() else { return Ok(Vec::new()) };
        let own: Vec<_> = all.iter().filter(|adapter| adapter.vendor == vendor).collect();
        // Another interface, or another driver, shows the same cards again.
        let is_alike = |it: &&&Adapter| (it.interface, &it.driver) == (own[0].interface, &own[0].driver);
        let seen = own.iter().filter(is_alike).count();
        let cards = (self.cards)(vendor).unwrap_or_else(|| vec![Card::default(); seen]);
        let chosen = lists.iter().try_fold(cards.clone(), |cards, list| choose(&cards, list))?;
        if chosen.len() == cards.len() && cards.len() == seen {
            return Ok(own);
        }
        // Unless it is told to go by the bus, CUDA numbers the fastest first, while Slurm and `nvidia-smi` do not.
        let is_mixed = cards.iter().any(|card| card.model != cards[0].model);
        let is_by_bus = (self.variable)("CUDA_DEVICE_ORDER").is_some_and(|order| order == "PCI_BUS_ID");
        if is_mixed && !is_by_bus && entries(last).any(|entry| entry.parse::<usize>().is_ok()) {
            return Err(refusal(
                last,
                "is ambiguous among unlike cards, without CUDA_DEVICE_ORDER=PCI_BUS_ID",
            ));
        }
        let mut named = Vec::new();
        for card in &chosen {
            let is_it = |adapter: &&Adapter| adapter.address() == Some(&card.address);
            if !own.iter().any(is_it) {
                return Err(refusal(last, "names a card that cannot be matched to an adapter"));
            }
            named.extend(own.iter().copied().filter(is_it));
        }
        Ok(named)
    }
}

/// A list ends at -1.
fn entries((_, value): &List) -> impl Iterator<Item = &str> {
    value.split(',').map(str::trim).take_while(|entry| !["", "-1"].contains(entry))
}

/// An entry is a card's number, or enough of its UUID to tell it from the others.
fn choose(cards: &[Card], list: &List) -> Result<Vec<Card>, String> {
    let place = |entry: &str| match entry.parse() {
        Ok(place) => (place < cards.len()).then_some(place),
        Err(_) => {
            let start = entry.to_uppercase();
            let mut places = (0..cards.len()).filter(|&place| cards[place].uuid.starts_with(&start));
            places.next().filter(|_| places.next().is_none())
        }
    };
    let mut places = Vec::new();
    for entry in entries(list) {
        let place = place(entry).ok_or_else(|| refusal(list, "names a card that is not to be seen"))?;
        if !places.contains(&place) {
            places.push(place);
        }
    }
    Ok(places.into_iter().map(|place| cards[place].clone()).collect())
}

fn refusal((name, value): &List, problem: &str) -> String {
    format!("{name}={value:?} {problem}. If no GPU here is another job's, unset it")
}
