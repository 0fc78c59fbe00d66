//! Runs the example programs as a user would, with no display.

mod blog;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// What a program left behind.
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Has Cargo build the examples and say where they are, which depends on its settings and version.
fn build_examples() -> HashMap<String, PathBuf> {
    let build = Command::new(env!("CARGO"))
        // From the root the features are those of `cargo test`, so nothing is compiled twice.
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(["--example=blog", "--example=rollback", "--example=steer"])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter();
    let example = |message: Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    messages.map(Result::unwrap).filter_map(example).collect()
}

fn program(name: &str) -> &'static Path {
    static EXAMPLES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(build_examples);
    &EXAMPLES[name]
}

fn run(name: &str, arguments: &[&str]) -> Outcome {
    let output =
        Command::new(program(name)).args(arguments).env_remove("DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// A path for a picture, with nothing there yet.
fn fresh_picture(name: &str) -> String {
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    _ = std::fs::remove_file(&path);
    path
}

#[track_caller]
fn assert_usage(name: &str, arguments: &[&str], cause: &str) {
    let Outcome { status, stdout, stderr } = run(name, arguments);
    assert_eq!((status, &*stdout), (Some(2), ""));
    assert!(stderr.contains(cause) && stderr.contains(&format!("usage: {name}")), "{stderr}");
}

#[test]
fn steer_prints_the_figures_of_its_comment() {
    let (_, comment) = include_str!("../../steer.rs").rsplit_once("// ").unwrap();
    assert_eq!(run("steer", &[]).stdout.trim_end(), comment.lines().next().unwrap());
}

#[test]
fn rollback_peers_guess_wrong_rewind_and_agree_on_every_digest() {
    let Outcome { status, stdout, stderr } = run("rollback", &[]);
    assert_eq!(status, Some(0), "{stderr}");
    let rewinds =
        stdout.lines().filter_map(|line| line.split_once(" rewound ")?.1.split(' ').next());
    let rewinds: Vec<u32> = rewinds.map(|count| count.parse().unwrap()).collect();
    assert!(rewinds.len() == 2 && rewinds.iter().all(|&count| count >= 10), "{stdout}");
    assert!(stdout.contains("agree on all 600 digests"), "{stdout}");
}
