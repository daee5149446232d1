//! Stands in for `mod.rs` in a program built without the feature `gpu`.

use queens::{CancelToken, Error, Join};
use queens_count::colour_split::Engine;

use crate::bench::Project;
use crate::console::Console;
use crate::device::Gpus;
use crate::exit::{Failure, Verdict};

fn absent() -> Error {
    Error::Invalid(
        "this queens was built without GPU support. In its source folder, run \
         `cargo install --path crates/queens --features gpu`"
            .into(),
    )
}

pub fn refuse_software(_: &Gpus) -> Result<(), Error> {
    Err(absent())
}

pub fn check(_: &Gpus) -> Result<(), Error> {
    Err(absent())
}

pub fn list(_: &Console) -> Result<Verdict, Failure> {
    Err(absent().into())
}

pub fn engines(
    _: &Gpus,
    _: usize,
    _: Option<Join>,
    _: (Option<usize>, Option<u64>),
    _: &Console,
    _: &CancelToken,
) -> Result<Vec<Box<dyn Engine>>, Error> {
    Err(absent())
}

pub fn bench(_: &Gpus, _: Option<Project>, _: &Console, _: &CancelToken) -> Result<Verdict, Failure> {
    Err(absent().into())
}
