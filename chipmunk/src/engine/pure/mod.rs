//! C's functions that touch no space. Each wrapper checks what memory safety rests on, and no more.

pub(crate) mod libm;
pub(crate) mod march;
pub(crate) mod measure;
pub(crate) mod polyline;
