//! Printing solutions.
