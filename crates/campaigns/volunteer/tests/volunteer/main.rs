//! The coordinator, with real files and a made-up clock.

mod chat;
mod database;
mod model;
mod rig;
mod rules;
