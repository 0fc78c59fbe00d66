//! Conversions to and from pairs, arrays and C's structs.

use chipmunk_sys::{cpBB, cpTransform, cpVect};

use super::{Bb, Transform, Vect, vect};

macro_rules! pairs_and_arrays_of {
    ($($float:ty),*) => {$(
        impl From<[$float; 2]> for Vect {
            #[inline]
            fn from([x, y]: [$float; 2]) -> Self {
                vect(x.into(), y.into())
            }
        }

        impl From<($float, $float)> for Vect {
            #[inline]
            fn from((x, y): ($float, $float)) -> Self {
                [x, y].into()
            }
        }

        impl From<Vect> for [$float; 2] {
            #[inline]
            fn from(vector: Vect) -> Self {
                [vector.x as $float, vector.y as $float]
            }
        }

        impl From<Vect> for ($float, $float) {
            #[inline]
            fn from(vector: Vect) -> Self {
                <[$float; 2]>::from(vector).into()
            }
        }
    )*};
}

pairs_and_arrays_of!(f64, f32);

/// So that a borrowed list of points serves wherever an owned one does.
macro_rules! references_to {
    ($($point:ty),*) => {$(
        impl From<&$point> for Vect {
            #[inline]
            fn from(point: &$point) -> Self {
                Self::from(*point)
            }
        }
    )*};
}

references_to!(Vect, [f64; 2], [f32; 2], (f64, f64), (f32, f32));

macro_rules! mirror_of {
    ($($ours:ident = $theirs:ident { $($field:ident),* })*) => {$(
        // Slices of ours are handed to C as they are.
        const _: () = {
            assert!(size_of::<$ours>() == size_of::<$theirs>() && align_of::<$ours>() == align_of::<$theirs>());
            $(assert!(std::mem::offset_of!($ours, $field) == std::mem::offset_of!($theirs, $field));)*
        };

        #[allow(dead_code)]
        impl $ours {
            #[inline]
            pub(crate) const fn to_c(self) -> $theirs {
                $theirs { $($field: self.$field),* }
            }

            #[inline]
            pub(crate) const fn from_c(c: $theirs) -> Self {
                Self { $($field: c.$field),* }
            }
        }
    )*};
}

mirror_of! {
    Vect = cpVect { x, y }
    Bb = cpBB { l, b, r, t }
    Transform = cpTransform { a, b, c, d, tx, ty }
}
