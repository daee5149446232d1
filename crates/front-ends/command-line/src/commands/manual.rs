//! `queens completions` and `queens man`, both made from the command line's grammar.

use std::path::Path;

use clap::Command;
use clap_complete::Shell;
use queens_library::Error;

use crate::terminal::{Console, Failure, Verdict};

pub fn completions(mut grammar: Command, shell: Shell, console: &Console) -> Result<Verdict, Failure> {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "queens", &mut script);
    console.write(&script)?;
    Ok(Verdict::Answer)
}

pub fn man(grammar: Command, dir: Option<&Path>, console: &Console) -> Result<Verdict, Failure> {
    if let Some(dir) = dir {
        std::fs::create_dir_all(dir).and_then(|()| clap_mangen::generate_to(grammar, dir)).map_err(
            |error| Error::Machine(format!("could not write the pages to {}: {error}", dir.display())),
        )?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(grammar).render(&mut page)?;
        console.write(&page)?;
    }
    Ok(Verdict::Answer)
}
