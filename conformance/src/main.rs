//! Replays one scene and prints its output.
#![forbid(unsafe_code)]

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use conformance::{LineError, Options, Runner, Stepping};
use lexopt::prelude::*;

const USAGE: &str = "\
usage: conformance [OPTION]... FILE.scene

  --decimal    print readable numbers in place of their bits
  --time       print the CPU time inside steps to standard error
  --reference  step with Stepper::Stock, not Stepper::Tuned
  --fork N     after every Nth step, carry on with a clone
  --reload N   after every Nth step, save the space and load it
  --rewind N   after every Nth step, take a snapshot, run on for a while, and restore it";

fn main() -> ExitCode {
    let (options, path) = match read_arguments() {
        Ok(arguments) => arguments,
        Err(error) => {
            eprintln!("{error}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    // The runner reports a panic as the error of its line.
    std::panic::set_hook(Box::new(|_| {}));
    match replay(options, &path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn read_arguments() -> Result<(Options, PathBuf), lexopt::Error> {
    let (mut options, mut path) = (Options::default(), None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("decimal") => options.decimal = true,
            Long("time") => options.time = true,
            Long("reference") => options.stepping = Stepping::Stock,
            Long("fork") => options.fork = Some(parser.value()?.parse()?),
            Long("reload") => options.reload = Some(parser.value()?.parse()?),
            Long("rewind") => options.rewind = Some(parser.value()?.parse()?),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                std::process::exit(0);
            }
            Value(value) if path.is_none() => path = Some(value.into()),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok((options, path.ok_or("no scene was named")?))
}

fn replay(options: Options, path: &Path) -> Result<()> {
    let file = path.display();
    let bytes = std::fs::read(path).with_context(|| file.to_string())?;
    let scene = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        anyhow!("{file}:{line}: the text is not UTF-8: save the scene in that encoding")
    })?;

    let mut runner = Runner::new(options);
    let mut out = BufWriter::new(io::stdout().lock());
    let result = runner.run(scene, &mut out);
    let flushed = out.flush();
    result.map_err(|LineError { line, cause }| cause.context(format!("{file}:{line}")))?;
    flushed.context("standard output")?;
    if options.time {
        eprintln!("step seconds {}", runner.step_time().as_secs_f64());
    }
    Ok(())
}

fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}
