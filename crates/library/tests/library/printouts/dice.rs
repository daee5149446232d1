//! Seeded choices, and a record of the habits that they fell on.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Dice {
    rng: Pcg64,
    pub habits: Vec<&'static str>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg64::seed_from_u64(seed), habits: Vec::new() }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.rng.next_u64() % limit as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Like `pick`, but the first choice is far likelier than the last.
    pub fn favour<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len()).min(self.below(choices.len()))]
    }

    pub fn weigh<T: Copy>(&mut self, choices: &[(usize, T)]) -> T {
        let mut left = self.below(choices.iter().map(|choice| choice.0).sum());
        for &(weight, choice) in choices {
            if left < weight {
                return choice;
            }
            left -= weight;
        }
        unreachable!()
    }

    /// One of several habits, by weight.
    pub fn habit(&mut self, choices: &[(usize, &'static str)]) -> &'static str {
        let habit = self.weigh(choices);
        self.habits.push(habit);
        habit
    }

    /// Whether the program has a habit that `chance` in a hundred have.
    pub fn has(&mut self, chance: usize, habit: &'static str) -> bool {
        let has = self.percent(chance);
        self.habits.extend(has.then_some(habit));
        has
    }

    pub fn had(&self, habit: &str) -> bool {
        self.habits.contains(&habit)
    }
}
