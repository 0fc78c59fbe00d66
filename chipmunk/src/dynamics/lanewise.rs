//! Setting the equations of several joints side by side.

use super::{Lanes, Vects};

/// Holds a `One` in each lane.
pub trait Lanewise<One: 'static> {
    fn from_lanes<'a>(lane: impl Fn(usize) -> &'a One) -> Self;
}

impl<L: Lanes> Lanewise<f64> for L {
    #[inline(always)]
    fn from_lanes<'a>(lane: impl Fn(usize) -> &'a f64) -> Self {
        L::gather(|index| *lane(index))
    }
}

impl<L: Lanes> Lanewise<Vects<f64>> for Vects<L> {
    #[inline(always)]
    fn from_lanes<'a>(lane: impl Fn(usize) -> &'a Vects<f64>) -> Self {
        let [x, y] = L::gather_pairs(|index| [lane(index).x, lane(index).y]);
        Self { x, y }
    }
}

impl<One: 'static, T: Lanewise<One>> Lanewise<[One; 2]> for [T; 2] {
    #[inline(always)]
    fn from_lanes<'a>(lane: impl Fn(usize) -> &'a [One; 2]) -> Self {
        [T::from_lanes(|index| &lane(index)[0]), T::from_lanes(|index| &lane(index)[1])]
    }
}

/// Declares a struct that is [`Lanewise`] field by field.
macro_rules! lanewise {
    ($(#[$doc:meta])* pub struct $name:ident<L> {
        $($(#[$field_doc:meta])* $visibility:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<L> { $($(#[$field_doc])* $visibility $field: $type,)* }

        impl<L: $crate::dynamics::Lanes> $crate::dynamics::Lanewise<$name<f64>> for $name<L> {
            #[inline(always)]
            fn from_lanes<'a>(lane: impl Fn(usize) -> &'a $name<f64>) -> Self {
                Self { $($field: $crate::dynamics::Lanewise::from_lanes(|index| &lane(index).$field),)* }
            }
        }
    };
}

pub(super) use lanewise;
