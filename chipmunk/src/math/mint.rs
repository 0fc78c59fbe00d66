//! Conversions to and from `mint`, which glam, nalgebra and other maths crates also speak.

use mint::{ColumnMatrix2x3, ColumnMatrix3, IntoMint, Point2, RowMatrix2x3, Vector2};

use super::{Transform, Vect};

impl IntoMint for Vect {
    type MintType = Vector2<f64>;
}

impl IntoMint for Transform {
    type MintType = ColumnMatrix2x3<f64>;
}

macro_rules! through {
    ($ours:ty => $between:ty => $theirs:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                <$between>::from(value).into()
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                <$between>::from(value).into()
            }
        }
    };
}

macro_rules! mint_types_of {
    ($($float:ty),*) => {$(
        through!(Vect => Vector2<$float> => Point2<$float>);
        through!(Transform => ColumnMatrix2x3<$float> => RowMatrix2x3<$float>);

        impl From<Vector2<$float>> for Vect {
            #[inline]
            fn from(vector: Vector2<$float>) -> Self {
                [vector.x, vector.y].into()
            }
        }

        impl From<Vect> for Vector2<$float> {
            #[inline]
            fn from(vector: Vect) -> Self {
                <[$float; 2]>::from(vector).into()
            }
        }

        impl From<ColumnMatrix2x3<$float>> for Transform {
            #[inline]
            fn from(matrix: ColumnMatrix2x3<$float>) -> Self {
                Self::from_columns(matrix.x.into(), matrix.y.into(), matrix.z.into())
            }
        }

        impl From<Transform> for ColumnMatrix2x3<$float> {
            #[inline]
            fn from(transform: Transform) -> Self {
                let [x, y, z] = transform.columns().map(Into::into);
                Self { x, y, z }
            }
        }

        /// Takes the matrix to be affine, and ignores its last row.
        impl From<ColumnMatrix3<$float>> for Transform {
            #[inline]
            fn from(matrix: ColumnMatrix3<$float>) -> Self {
                let [x, y, z] = [matrix.x, matrix.y, matrix.z].map(|column| [column.x, column.y].into());
                Self::from_columns(x, y, z)
            }
        }

        /// The matrix that acts on homogeneous coordinates.
        impl From<Transform> for ColumnMatrix3<$float> {
            #[inline]
            fn from(transform: Transform) -> Self {
                let ColumnMatrix2x3::<$float> { x, y, z } = transform.into();
                [[x.x, x.y, 0.0], [y.x, y.y, 0.0], [z.x, z.y, 1.0]].into()
            }
        }
    )*};
}

mint_types_of!(f64, f32);
