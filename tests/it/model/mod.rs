//! The model layer, through the commands that use it.

mod doctor;
mod run;
mod settings;
mod setup;
