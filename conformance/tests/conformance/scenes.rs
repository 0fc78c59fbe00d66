//! Every scene gives its recorded output, however it is stepped or copied.

use std::fs::{read_dir, read_to_string};
use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use conformance::{Fnv, Options, Runner, Stepping};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes")
}

fn replay(scene: &str, options: Options) -> String {
    let mut output = Vec::new();
    Runner::new(options).run(scene, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// A hash of the functions whose last bit differs between maths libraries, and between CPUs.
/// It calls nothing of the crate's, or a fault there could pass for another library.
fn maths_fingerprint() -> Fnv {
    let results = (1..=100_000).flat_map(|i| {
        let x = f64::from(i) / 9973.0;
        let angle = x * x - 50.0;
        [angle.cos(), angle.sin(), (x / 10.0).powf(1.0 / x), (-x).exp()]
    });
    Fnv::of(results.flat_map(f64::to_le_bytes))
}

fn outputs_hold_here() -> bool {
    let recorded = read_to_string(folder().join("maths.fingerprint")).unwrap();
    !cfg!(feature = "portable-math") && maths_fingerprint().to_string() == recorded.trim()
}

struct Case {
    name: String,
    scene: String,
    /// The recorded output where that holds, and otherwise the stock stepper's.
    expected: String,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let recorded = outputs_hold_here();
    let mut paths: Vec<_> =
        read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "scene"));
    paths.sort();
    assert!(!paths.is_empty());
    let case = |path: PathBuf| {
        let scene = read_to_string(&path).unwrap();
        let expected = if recorded {
            read_to_string(path.with_extension("out")).unwrap()
        } else {
            replay(&scene, stepping(Stepping::Stock))
        };
        Case { name: path.file_stem().unwrap().display().to_string(), scene, expected }
    };
    paths.into_iter().map(case).collect()
});

fn stepping(stepping: Stepping) -> Options {
    Options { stepping, ..Options::default() }
}

fn assert_outputs(options: Options) {
    let check = |Case { name, scene, expected }: &Case| {
        let output = replay(scene, options);
        for ((ours, theirs), line) in output.lines().zip(expected.lines()).zip(1..) {
            assert_eq!(ours, theirs, "line {line} of the output of {name}, with {options:?}");
        }
        assert_eq!(output.lines().count(), expected.lines().count(), "{name}, with {options:?}");
    };
    // The slowest of these tests would otherwise leave all cores but one idle.
    std::thread::scope(|scope| CASES.iter().for_each(|case| _ = scope.spawn(|| check(case))));
}

#[test]
#[cfg_attr(feature = "portable-math", ignore = "the recorded digests stand in for the outputs")]
fn on_the_stock_stepper() {
    if outputs_hold_here() {
        assert_outputs(stepping(Stepping::Stock));
    } else {
        // The harness cannot skip a test that has begun, and would hide what `eprintln!` says.
        let notice = "\nSKIPPED scenes::on_the_stock_stepper: the outputs were recorded with \
            another maths library. Run .ci/oracle to compare with C on this machine.\n";
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
}

#[test]
fn on_the_tuned_stepper() {
    assert_outputs(stepping(Stepping::Tuned));
}

#[test]
fn with_the_stepper_switched_at_every_step() {
    assert_outputs(stepping(Stepping::Alternating));
}

const INTERVALS: [u64; 3] = [1, 7, 50];

#[test]
fn carrying_on_with_clones() {
    for every in INTERVALS {
        assert_outputs(Options { fork: NonZeroU64::new(every), ..Options::default() });
    }
}

#[test]
fn rewound_along_the_way() {
    for every in [3, 50] {
        assert_outputs(Options {
            rewind: NonZeroU64::new(every),
            stepping: Stepping::Stock,
            ..Options::default()
        });
    }
}

#[test]
fn saved_and_loaded_along_the_way() {
    for every in INTERVALS {
        assert_outputs(Options { reload: NonZeroU64::new(every), ..Options::default() });
    }
}

#[test]
#[cfg(feature = "portable-math")]
fn portable_maths_gives_the_recorded_digests() {
    let line = |case: &Case| format!("{} {}", Fnv::of(case.expected.bytes()), case.name);
    let recorded = read_to_string(folder().join("portable-math.digests")).unwrap();
    assert_eq!(CASES.iter().map(line).collect::<Vec<_>>(), recorded.lines().collect::<Vec<_>>());
}
