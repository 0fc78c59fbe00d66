//! Prints a hash of every bit of a pile of boxes, for comparing one build with another.

mod layout;
mod pile;

fn main() {
    let bytes = pile::poses().into_iter().flatten().flat_map(f64::to_le_bytes);
    let fnv_1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    println!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, fnv_1a));
}
