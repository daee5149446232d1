//! The package as a library, and the structure beneath it.

mod layers;
mod options;
mod released_api;
