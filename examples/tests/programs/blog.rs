use tiny_skia::Pixmap;

use crate::{assert_usage, fresh_picture, run};

/// What the C library gives.
const TABLE: &str = "\
300 120.0 380.06303509186284 6.5724378397458136e-15
600 280.10000000707913 380.07229435348347 6.3432870368860925
680 280.1000000015189 248.40562768681545 6.3432870368860925
800 518.1000000015189 246.73896102014882 6.3432870368860925
900 520.1000000015189 380.4185722117876 6.3432870368860925
";

#[test]
fn scripted_keys_print_the_figures_of_the_c_library() {
    let outcome = run("blog", &["--keys", "none:300,right:300,space:80,right:120,none:100"]);
    assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (Some(0), TABLE, ""));
}

#[test]
fn both_arrows_cancel() {
    let [both, neither, left] =
        ["left+right:9", "none:9", "left:9"].map(|keys| run("blog", &["--keys", keys]).stdout);
    assert_eq!(both, neither);
    assert!(left.starts_with("9 104.0 "), "{left}");
}

#[test]
fn the_screenshot_shows_the_ball_and_the_walls_with_their_end_pixels() {
    let path = fresh_picture("blog");
    assert_eq!(run("blog", &["--keys", "none:1", "--screenshot", &path]).status, Some(0));
    let picture = Pixmap::load_png(path).unwrap();
    let shade = |(x, y)| picture.pixel(x, y).unwrap().red();
    assert_eq!((picture.width(), picture.height()), (640, 480));
    assert_eq!([(40, 400), (599, 479), (300, 300), (340, 399), (130, 120)].map(shade), [255; 5]);
    assert_eq!([(39, 400), (600, 479), (300, 299), (341, 399), (141, 120)].map(shade), [0; 5]);
    assert!(shade((110, 120)) < 200, "a line runs from the ball's left edge to its centre");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_plays_the_script_and_saves_a_picture() {
    let picture = crate::program("blog").with_extension("png");
    _ = std::fs::remove_file(&picture);
    let outcome = run("blog", &[]);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(0), TABLE));
    assert!(outcome.stderr.contains("No display"), "{}", outcome.stderr);
    assert_eq!(Pixmap::load_png(picture).unwrap().pixel(520, 390).unwrap().red(), 255);
}

#[test]
fn a_bad_flag_gets_its_cause_and_the_usage() {
    assert_usage("blog", &["--fast"], "--fast");
    assert_usage("blog", &["extra"], "extra");
    assert_usage("blog", &["--keys"], "missing argument");
    assert_usage("blog", &["--keys", "none:1,up:3"], "'up:3' of --keys: the keys are");
    assert_usage("blog", &["--keys", "left"], "KEYS:STEPS");
    assert_usage("blog", &["--keys", "left:0"], "whole number");
}

#[test]
fn a_picture_that_cannot_be_saved_is_named() {
    let outcome = run("blog", &["--keys", "none:1", "--screenshot", "no/such/folder.png"]);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("cannot save no/such/folder.png"), "{}", outcome.stderr);
}
