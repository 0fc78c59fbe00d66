//! Vectors and transforms mean the same to glam and nalgebra after passing through mint.

use chipmunk::{Transform, Vect, vect};

// Exact in single precision, and all different, so that a transposed entry shows.
const TRANSFORM: Transform = Transform::new(1.0, 2.0, -3.0, 5.0, 7.0, 11.0);
const POINT: Vect = vect(0.5, -4.0);

macro_rules! in_precision {
    ($module:ident, $float:ident, $glam_vector:ident, $glam_matrix:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn glam_moves_a_point_to_the_same_place() {
                let point = glam::$glam_vector::from(mint::Vector2::<$float>::from(POINT));
                let matrix =
                    glam::$glam_matrix::from(mint::ColumnMatrix3::<$float>::from(TRANSFORM));
                let moved: mint::Point2<$float> = matrix.transform_point2(point).into();
                assert_eq!(Vect::from(moved), TRANSFORM.point(POINT));
                assert_eq!(Transform::from(mint::ColumnMatrix3::<$float>::from(matrix)), TRANSFORM);
            }

            #[test]
            fn nalgebra_moves_a_point_to_the_same_place() {
                let point = nalgebra::Point2::from(mint::Point2::<$float>::from(POINT));
                let matrix =
                    nalgebra::Matrix2x3::from(mint::ColumnMatrix2x3::<$float>::from(TRANSFORM));
                let moved: mint::Vector2<$float> = (matrix * point.to_homogeneous()).into();
                assert_eq!(Vect::from(moved), TRANSFORM.point(POINT));
                let columns: mint::ColumnMatrix2x3<$float> = matrix.into();
                assert_eq!(Transform::from(columns), TRANSFORM);
            }

            #[test]
            fn a_row_matrix_holds_the_rows() {
                let rows = mint::RowMatrix2x3::<$float>::from([[1.0, -3.0, 7.0], [2.0, 5.0, 11.0]]);
                assert_eq!(mint::RowMatrix2x3::from(TRANSFORM), rows);
                assert_eq!(Transform::from(rows), TRANSFORM);
            }
        }
    };
}

in_precision!(single, f32, Vec2, Mat3);
in_precision!(double, f64, DVec2, DMat3);
