//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fmt, io, process};

use anyhow::{Result, bail};
use lexopt::{Arg, Parser};

#[derive(Debug)]
struct HelpWanted;

impl fmt::Display for HelpWanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("help was asked for")
    }
}

/// Hands each `--flag` after the program's name to `take`, which says whether it knows the flag.
///
/// # Errors
///
/// For `--help`, an unknown argument, or the first error of `take`.
pub fn parse_flags(
    arguments: impl IntoIterator<Item: Into<OsString>>,
    mut take: impl FnMut(&str, &mut Parser) -> Result<bool>,
) -> Result<()> {
    let mut parser = Parser::from_iter(arguments);
    while let Some(argument) = parser.next()? {
        let flag = match argument {
            Arg::Short('h') | Arg::Long("help") => bail!(HelpWanted),
            Arg::Long(flag) => flag.to_owned(),
            other => bail!(other.unexpected()),
        };
        if !take(&flag, &mut parser)? {
            bail!(Arg::Long(&flag).unexpected());
        }
    }
    Ok(())
}

/// Ends the program with `usage` after `--help`, and with status 2 as well after a mistake.
pub fn or_usage<T>(parsed: Result<T>, usage: &str) -> T {
    parsed.unwrap_or_else(|error| {
        if error.is::<HelpWanted>() {
            println!("{usage}");
            process::exit(0);
        }
        eprintln!("error: {error:#}\n\n{usage}");
        process::exit(2)
    })
}

/// Where a picture goes when there is no display: beside the program, under `target/`.
///
/// # Errors
///
/// If the system does not say where the program is.
pub fn default_screenshot() -> io::Result<PathBuf> {
    Ok(env::current_exe()?.with_extension("png"))
}
