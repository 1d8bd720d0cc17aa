//! Start and stop: the command line, the settings, the log and the banner.

mod adapters;
mod banner;
pub mod cli;
mod config;
mod files;
mod hosts;
mod logging;
mod ports;
mod results;
mod serve;
mod teacher_page;
mod time_zone;
