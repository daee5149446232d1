//! Each origin once, by number, and which hosts are withdrawn.

use std::collections::{HashMap, HashSet};

use super::entries::NONE;
use crate::format::{Origin, Word};

#[derive(Default)]
pub(super) struct Origins {
    numbers: HashMap<Box<str>, u32>,
    /// Each origin, and whether its host is withdrawn.
    list: Vec<(Origin, bool)>,
    withdrawn: HashSet<Word>,
}

impl Origins {
    /// The numbers of the one or two origins in a record's field.
    pub fn number(&mut self, field: &str) -> [u32; 2] {
        let mut texts = field.split(',');
        [(); 2].map(|()| texts.next().map_or(NONE, |text| self.number_one(text)))
    }

    fn number_one(&mut self, text: &str) -> u32 {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        let (origin, number) = (Origin::parse(text).expect("the record was checked"), self.list.len() as u32);
        let withdrawn = self.withdrawn.contains(&origin.host);
        self.list.push((origin, withdrawn));
        self.numbers.insert(text.into(), number);
        number
    }

    pub fn get(&self, number: u32) -> &Origin {
        &self.list[number as usize].0
    }

    pub fn is_withdrawn(&self, number: u32) -> bool {
        self.list[number as usize].1
    }

    pub fn withdraw(&mut self, host: &Word) {
        self.withdrawn.insert(host.clone());
        for (origin, withdrawn) in &mut self.list {
            *withdrawn |= origin.host == *host;
        }
    }

    pub fn hosts(&self) -> impl Iterator<Item = &Word> {
        self.list.iter().filter(|(_, withdrawn)| !withdrawn).map(|(origin, _)| &origin.host)
    }

    pub fn withdrawn_hosts(&self) -> &HashSet<Word> {
        &self.withdrawn
    }
}
