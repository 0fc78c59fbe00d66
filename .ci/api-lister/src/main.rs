//! Prints the public API in rustdoc's JSON, a line an item.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("usage: api-lister FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    // Auto traits are kept, since losing `Send` breaks programs. The unstable ones cannot.
    for item in api.items().map(ToString::to_string) {
        if !["marker::Freeze", "marker::UnsafeUnpin", "marker::StructuralPartialEq"].iter().any(|name| item.contains(name)) {
            println!("{item}");
        }
    }
    Ok(())
}
