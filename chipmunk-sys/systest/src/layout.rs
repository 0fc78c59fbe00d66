//! Compiles only if every bound struct has the layout that the target's C compiler gives it.

use std::mem::offset_of;

const fn size_of_pointee<Struct, Field>(_: unsafe fn(*const Struct) -> *const Field) -> usize {
    size_of::<Field>()
}

macro_rules! size_of_field {
    ($record:ty, $($field:ident).+) => {
        // SAFETY: the closure only names the field's type, and is never called.
        size_of_pointee::<$record, _>(|record| unsafe { &raw const (*record).$($field).+ })
    };
}

include!(concat!(env!("OUT_DIR"), "/layout.rs"));
