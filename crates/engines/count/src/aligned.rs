//! A buffer that starts on a cache line, so that no vector in it straddles two.

use std::ops::{Deref, DerefMut};

use crate::simd::BYTES;

#[derive(Default)]
pub(crate) struct Aligned<T> {
    storage: Vec<T>,
    start: usize,
    len: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeroed(len: usize) -> Self {
        let storage = vec![T::default(); len + BYTES / size_of::<T>()];
        let start = storage.as_ptr().addr().wrapping_neg() % BYTES / size_of::<T>();
        Self { storage, start, len }
    }

    /// Makes this `len` items of any value, in the memory that it has if that is enough.
    pub fn reserve(&mut self, len: usize) {
        if self.start + len <= self.storage.len() {
            self.len = len;
        } else {
            self.reset(len);
        }
    }

    /// Makes this `len` zeros, in the memory that it has if that is enough.
    pub fn reset(&mut self, len: usize) {
        if self.start + len <= self.storage.len() {
            self.len = len;
            self.fill(T::default());
        } else {
            self.storage = Vec::new();
            *self = Self::zeroed(len);
        }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..][..self.len]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..][..self.len]
    }
}
