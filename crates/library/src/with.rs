//! Optional calls on builders, for front ends that have options to hand on.

/// Calls a builder's method if its option was given.
pub trait With: Sized {
    /// With the option's value.
    fn with<T>(self, option: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match option {
            Some(value) => set(self, value),
            None => self,
        }
    }

    /// With no value.
    fn when(self, flag: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if flag { set(self) } else { self }
    }
}

impl<Builder> With for Builder {}
