//! The `playline` binary, used from outside as a class would use it.

mod addresses;
mod binary;
mod bots;
mod check;
mod classroom;
#[cfg(target_os = "linux")]
mod clients;
mod contests;
mod dialogue;
mod downloads;
#[cfg(unix)]
mod examples;
#[cfg(target_os = "linux")]
mod faults;
mod formats;
#[cfg(target_os = "linux")]
mod hall;
mod homework;
mod keeping;
mod log;
mod pages;
mod prompt;
mod register;
mod results;
mod sections;
mod small_server;
mod start;
mod support;
mod teacher;
#[cfg(target_os = "linux")]
mod terminal;
mod web;
