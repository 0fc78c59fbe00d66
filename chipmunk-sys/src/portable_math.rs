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

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    /// Hashes a function's results for pairs of numbers from all over its domain.
    fn digest(function: impl Fn(f64, f64) -> f64) -> u64 {
        let mut hash = Sha256::new();
        for i in 1..=10_000_u64 {
            let [x, y] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f].map(|k| i.wrapping_mul(k));
            let within = |limit| [x, y].map(|bits| bits as i64 as f64 / i64::MAX as f64 * limit);
            for [x, y] in [within(1.0), within(10.0), within(750.0), [x, y].map(f64::from_bits)] {
                let result = function(x, y);
                // The sign and payload of a NaN are the processor's choice.
                hash.update(if result.is_nan() { [0xff; 8] } else { result.to_le_bytes() });
            }
        }
        u64::from_le_bytes(*hash.finalize().first_chunk().unwrap())
    }

    /// If a new `libm` fails this, users' replays and peers would part ways: keep the old one.
    #[test]
    fn results_have_the_recorded_bits() {
        let found = [
            ("acos", digest(|x, _| acos(x))),
            ("atan2", digest(|y, x| atan2(y, x))),
            ("cos", digest(|x, _| cos(x))),
            ("exp", digest(|x, _| exp(x))),
            ("fmod", digest(|x, y| fmod(x, y))),
            ("pow", digest(|x, y| pow(x.abs(), y))),
            ("sin", digest(|x, _| sin(x))),
        ];
        let recorded = [
            ("acos", 0xef6d_c8a1_7bd2_ca03),
            ("atan2", 0xaed6_93d6_9820_74f4),
            ("cos", 0x3d80_6c51_1112_5980),
            ("exp", 0x58d7_e314_f24a_c43b),
            ("fmod", 0xdcbd_3638_5b44_8f0e),
            ("pow", 0x81da_5a78_0dda_7357),
            ("sin", 0x1ede_3331_969f_3e0d),
        ];
        assert_eq!(found, recorded);
    }
}
