//! The command line.

use std::path::PathBuf;
use std::{env, io, process};

use anyhow::Result;

/// Hands each `--flag` to `take`, with the parser for its value; `take` says whether it knows the flag.
///
/// Ends the program with `usage` after `--help`, or with status 2 after a mistake.
pub fn parse_flags(usage: &str, take: impl FnMut(&str, &mut lexopt::Parser) -> Result<bool>) {
    if let Err(error) = parse(usage, take) {
        eprintln!("error: {error:#}\n\n{usage}");
        process::exit(2);
    }
}

fn parse(
    usage: &str,
    mut take: impl FnMut(&str, &mut lexopt::Parser) -> Result<bool>,
) -> Result<()> {
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        let flag = match argument {
            lexopt::Arg::Short('h') | lexopt::Arg::Long("help") => {
                println!("{usage}");
                process::exit(0);
            }
            lexopt::Arg::Long(flag) => flag.to_owned(),
            other => return Err(other.unexpected().into()),
        };
        if !take(&flag, &mut parser)? {
            return Err(lexopt::Arg::Long(&flag).unexpected().into());
        }
    }
    Ok(())
}

/// Where a picture goes when there is no display: beside the program, under `target/`.
///
/// # Errors
///
/// If the system does not say where the program is.
pub fn default_screenshot() -> io::Result<PathBuf> {
    Ok(env::current_exe()?.with_extension("png"))
}
