//! Runs the example programs as a user would, with no display.

mod blog;

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// What a program left behind.
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Where `cargo test` has built an example.
fn program(name: &str) -> PathBuf {
    let test = env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap().join("examples");
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

fn run(name: &str, arguments: &[&str]) -> Outcome {
    let output = Command::new(program(name))
        .args(arguments)
        .env_remove("DISPLAY")
        .output()
        .expect("`cargo test` builds the examples, unless `--test` picks a target");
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
fn rollback_peers_guess_wrong_rewind_and_agree_on_every_checksum() {
    let Outcome { status, stdout, stderr } = run("rollback", &[]);
    assert_eq!(status, Some(0), "{stderr}");
    let rewinds =
        stdout.lines().filter_map(|line| line.split_once(" rewound ")?.1.split(' ').next());
    let rewinds: Vec<u32> = rewinds.map(|count| count.parse().unwrap()).collect();
    assert!(rewinds.len() == 2 && rewinds.iter().all(|&count| count >= 10), "{stdout}");
    assert!(stdout.contains("agree on all 600 checksums"), "{stdout}");
}
