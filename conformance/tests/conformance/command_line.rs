//! The runner as a program: its flags, its errors and the files that it reads.

use std::process::Command;

use tempfile::tempdir;

const FALL: &str = "set space gravity 0 -8\nbody ball dynamic 1 1 # no shape\nstep 2 0.5\nprint\n";

#[derive(Debug, PartialEq)]
struct Outcome {
    code: i32,
    output: String,
    errors: String,
}

fn run(flags: &[&str], scene: impl AsRef<[u8]>) -> Outcome {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.scene"), scene).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_conformance"));
    let done = command.current_dir(&folder).args(flags).arg("a.scene").output().unwrap();
    let [output, errors] = [done.stdout, done.stderr].map(|text| String::from_utf8(text).unwrap());
    Outcome { code: done.status.code().unwrap(), output, errors }
}

#[test]
fn numbers_print_as_bits_or_as_decimals() {
    let zero = "0".repeat(16);
    let bits =
        format!("body ball {zero} c000000000000000 {zero} {zero} c020000000000000 {zero} 0\n");
    assert_eq!(run(&[], FALL), Outcome { code: 0, output: bits, errors: String::new() });
    assert_eq!(run(&["--decimal"], FALL).output, "body ball 0.0 -2.0 0.0 0.0 -8.0 0.0 0\n");
}

#[test]
fn the_time_goes_to_standard_error() {
    let timed = run(&["--time", "--reference"], FALL);
    assert_eq!(timed.output, run(&[], FALL).output);
    let seconds = timed.errors.strip_prefix("step seconds ").unwrap();
    assert!(seconds.trim_end().parse::<f64>().unwrap() >= 0.0);
}

#[test]
fn copies_change_nothing() {
    assert_eq!(run(&["--fork", "1", "--reload=2", "--rewind", "1"], FALL), run(&[], FALL));
}

#[test]
fn line_ends_blanks_and_a_byte_order_mark_change_nothing() {
    let expected = run(&[], FALL);
    for scene in [
        FALL.replace('\n', "\r\n"),
        FALL.replace('\n', "\r"),
        FALL.replace('\n', " \n\n\t"),
        FALL.replace(' ', "\t"),
        format!("\u{feff}{}", FALL.trim_end()),
    ] {
        assert_eq!(run(&[], &scene), expected, "{scene:?}");
    }
}

#[test]
fn a_failing_line_is_named_and_keeps_the_output_before_it() {
    let before = run(&[], FALL).output;
    for (line, cause) in [
        ("jump ball", "\"jump\" is not a command"),
        ("step 1", "the line ends without the time step"),
        ("step 1 0,5", "the time step must be a number, but is \"0,5\""),
        ("step -1 0.5", "the count is out of range"),
        ("print ball", "expected the end of the line, but found \"ball\""),
        ("wake bal", "nothing is named \"bal\""),
        ("body ball static", "the name \"ball\" is taken"),
        ("breakable ball 1", "\"ball\" is not a joint"),
        ("attach ball", "\"ball\" is attached already"),
        ("set ball friction 1", "a body has no field \"friction\""),
        ("shape s ball poly 0 1 2 3", "the line ends without a vertex's coordinate"),
        ("handler bounce", "expected one of log, hit"),
        // The library returns these errors,
        ("shape s ball circle -1 0 0", "radius is -1.0"),
        ("sleep ball", "sleeping is off"),
        // and panics at this.
        ("set ball angle nan", "angle is NaN"),
    ] {
        let Outcome { code, output, errors } = run(&[], format!("{FALL}{line}\nhash\n"));
        assert_eq!((code, &output, errors.lines().count()), (1, &before, 1), "{line}: {errors}");
        assert!(errors.starts_with("a.scene:5: ") && errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let outcome = run(&[], b"hash\nbody caf\xe9 static\n");
    assert_eq!(outcome.code, 1);
    assert!(outcome.errors.starts_with("a.scene:2: the text is not UTF-8"), "{outcome:?}");
}

#[test]
fn bad_arguments_get_the_usage() {
    for flags in [
        &["--fast"][..],
        &["--fork", "0"],
        &["--rewind", "0"],
        &["--reload", "often"],
        &["b.scene"],
    ] {
        let outcome = run(flags, FALL);
        assert!(outcome.code == 2 && outcome.errors.contains("usage:"), "{outcome:?}");
    }
}
