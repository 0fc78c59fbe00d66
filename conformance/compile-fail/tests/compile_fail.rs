//! Each function under `cases/` must be refused, with the message that is stored beside it.
//!
//! The messages are those of CI's compiler, without the component `rust-src`.
//! After a change, `TRYBUILD=overwrite cargo test` stores the new messages for you to review.
//! The tests of the auto traits are in `chipmunk/tests/api/soundness.rs`.

#[test]
fn programs_that_would_break_an_invariant_are_refused() {
    trybuild::TestCases::new().compile_fail("tests/cases/*.rs");
}
