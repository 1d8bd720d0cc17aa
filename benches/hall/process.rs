//! Other processes: starting them, and reading what they use.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use serde::de::DeserializeOwned;

/// This program again, in another part. Each has its own limit on open files.
pub struct Helper(Child, BufReader<ChildStdout>);

impl Helper {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        Self(child, stdout)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The next line of JSON that it prints.
    pub fn read<T: DeserializeOwned>(&mut self) -> T {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("a helper has failed")
    }

    /// Lets it go on from waiting on its stdin.
    pub fn release(&mut self) {
        drop(self.0.stdin.take());
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs `work` on one core, with every thread and process that it starts.
pub fn on_one_core<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pinned = || {
        #[cfg(target_os = "linux")]
        {
            let mut core = rustix::thread::CpuSet::new();
            core.set(rustix::thread::sched_getcpu());
            rustix::thread::sched_setaffinity(None, &core).unwrap();
        }
        work()
    };
    std::thread::scope(|scope| scope.spawn(pinned).join().unwrap())
}

/// The processor time of all of a process's threads, the kernel's work for them included.
pub fn cpu_nanoseconds(process: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    threads
        .map(|thread| {
            first_number(&fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap())
        })
        .sum()
}

pub fn resident_bytes(process: u32) -> f64 {
    let memory = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap();
    first_number(memory.split_once("Rss:").unwrap().1) * 1024.0
}

/// The most that the process has had resident at any time.
pub fn peak_resident_bytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    first_number(status.split_once("VmHWM:").unwrap().1) * 1024.0
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}
