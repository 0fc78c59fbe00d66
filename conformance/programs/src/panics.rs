//! Telling the panics that the API promises from all others.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind, set_hook, take_hook};
use std::sync::Once;

struct Deliberate;

pub fn panic_deliberately() -> ! {
    resume_unwind(Box::new(Deliberate))
}

fn message(payload: &dyn Any) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default()
}

fn is_promised(payload: &dyn Any) -> bool {
    let first_line = message(payload).lines().next().unwrap_or_default();
    payload.is::<Deliberate>()
        || first_line.contains(", but must be ") && !first_line.starts_with("assertion")
        || first_line.starts_with("a wildcard was called from outside")
}

/// Catches a promised panic, and gives its message. Others go on, and reach the panic hook, which
/// in a fuzzer aborts.
pub fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = take_hook();
        set_hook(Box::new(move |panic| {
            if !is_promised(panic.payload()) {
                report(panic);
            }
        }));
    });
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match is_promised(&*payload) {
        true => message(&*payload).to_owned(),
        false => resume_unwind(payload),
    })
}
