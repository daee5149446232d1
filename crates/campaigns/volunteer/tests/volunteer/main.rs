//! The coordinator, with real files and a made-up clock.

mod chat;
mod database;
mod hoarding;
mod losses;
mod model;
mod rig;
mod rules;
mod time;
mod trusted;
