//! The functions that `portable_math.h` makes the C call in place of the platform's.

macro_rules! export {
    ($($function:ident($($argument:ident),+);)+) => {$(
        #[unsafe(export_name = concat!("cprs_libm_", stringify!($function)))]
        extern "C" fn $function($($argument: f64),+) -> f64 {
            libm::$function($($argument),+)
        }
    )+};
}

export! {
    acos(x);
    atan2(y, x);
    cos(x);
    exp(x);
    fmod(x, y);
    pow(base, exponent);
    sin(x);
}
