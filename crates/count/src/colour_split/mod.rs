mod join;
mod lattice;
mod placements;
pub mod plan;
mod region;
mod sum;
mod table;
