//! The options that several commands share, and the readers of their values.

pub mod answer;
pub mod board;
pub mod campaign;
pub mod format;
pub mod hardware;
pub mod values;

/// Calls a builder's method if its option was given.
pub trait With: Sized {
    fn with<T>(self, option: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match option {
            Some(value) => set(self, value),
            None => self,
        }
    }

    fn when(self, flag: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if flag { set(self) } else { self }
    }
}

impl<Builder> With for Builder {}
