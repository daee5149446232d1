//! The library, as the front ends see it.

mod methods;
mod printouts;
