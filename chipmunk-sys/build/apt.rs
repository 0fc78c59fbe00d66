//! Debian's source package, fetched without root and without changing the machine's apt state.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};

use super::archive::{Archive, Pin};
use super::tool::Tool;

/// Debian's name for upstream's archive.
const ORIGINAL: &str = "chipmunk_7.0.3.orig.tar.gz";

/// The machine's hooks would act on its own lists and caches, so they are switched off.
/// Without `Error-Mode`, an update that reaches no mirror counts as a success.
const SETTINGS: &str = r#"
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
APT::Update::Error-Mode "any";
Acquire::http::Timeout "20";
Acquire::Languages "none";
Acquire::Retries "1";
"#;

/// An installation of apt.
pub struct Apt {
    pub program: PathBuf,
    /// The folder that holds `sources.list` and `sources.list.d`.
    pub configuration: PathBuf,
}

impl Apt {
    pub fn system() -> Self {
        Self { program: "apt-get".into(), configuration: "/etc/apt".into() }
    }

    pub fn fetch(&self, pin: &Pin, time_limit: Duration) -> Result<Archive> {
        let scratch = tempfile::tempdir()?;
        let scratch = scratch.path();
        for folder in ["sources", "lists/partial", "cache"] {
            fs::create_dir_all(scratch.join(folder))?;
        }
        fs::write(scratch.join("settings"), SETTINGS)?;
        self.copy_sources(&scratch.join("sources"))?;

        // apt's own time-out never ends a mirror that sends a byte now and then.
        let run = |arguments: &[&str]| {
            Tool::start(self.command(scratch).args(arguments))?.finish(time_limit / 2)
        };
        // A third party's repository without sources fails the update, yet Debian's lists arrive.
        let updated = run(&["update"]);
        match (updated, run(&["source", "--download-only", "--tar-only", "chipmunk"])) {
            (_, Ok(())) => Archive::read(&scratch.join(ORIGINAL), pin),
            (Ok(()), Err(source)) => Err(source),
            (Err(update), Err(source)) if is_consequence(&source, &update) => Err(update),
            (Err(update), Err(source)) => bail!("{update:#}\n  and then {source:#}"),
        }
    }

    fn copy_sources(&self, folder: &Path) -> Result<()> {
        let parts = fs::read_dir(self.configuration.join("sources.list.d")).into_iter().flatten();
        let parts = parts.flatten().map(|entry| entry.path());
        for (index, list) in parts.chain([self.configuration.join("sources.list")]).enumerate() {
            let (Some(format), Ok(text)) = (list.extension(), fs::read_to_string(&list)) else {
                continue;
            };
            let text: String = text.lines().map(|line| ask_for_sources(line) + "\n").collect();
            fs::write(folder.join(index.to_string()).with_extension(format), text)
                .context("cannot copy apt's sources")?;
        }
        Ok(())
    }

    fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.stdout(Stdio::null()).current_dir(scratch).arg("-c").arg(scratch.join("settings"));
        for (option, path) in [
            ("Dir::Etc::SourceList=", "nothing"),
            ("Dir::Etc::SourceParts=", "sources"),
            ("Dir::State::Lists=", "lists"),
            ("Dir::Cache=", "cache"),
        ] {
            let mut setting = OsString::from(option);
            setting.push(scratch.join(path));
            command.arg("-o").arg(setting);
        }
        command
    }
}

/// Whether the second failure adds nothing. With no list at all, apt asks for `deb-src` lines,
/// although it has them.
fn is_consequence(source: &Error, update: &Error) -> bool {
    let source = source.to_string();
    source.contains("deb-src") || source == update.to_string()
}

/// Turns `deb` into `deb-src` in a line of either of apt's two formats.
fn ask_for_sources(line: &str) -> String {
    match line.trim_start().split_once(char::is_whitespace) {
        Some(("deb", rest)) => format!("deb-src {rest}"),
        _ if line.starts_with("Types:") => "Types: deb-src".to_owned(),
        _ => line.to_owned(),
    }
}
