//! Asks the C compiler for the layout of every bound struct, and writes its answers as Rust
//! assertions. The answers are read out of an object file, so this works for any target.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each file of bindings, the module that it ends up in, and the C that it was made from.
const BINDINGS: [(&str, &str, &str); 4] = [
    ("public", "chipmunk_sys", "bindings.h"),
    ("helpers", "chipmunk_sys::private", "cprs.h"),
    ("hash_set", "chipmunk_sys::private", "hash_set.c"),
    ("spatial_hash", "chipmunk_sys::private", "spatial_hash.c"),
];

const DIGITS: usize = 5;
const SPELL: &str = "#define DIGIT(n, unit) (char)('0' + (n) / unit % 10)
#define SPELL(n) DIGIT(n, 10000), DIGIT(n, 1000), DIGIT(n, 100), DIGIT(n, 10), DIGIT(n, 1)";
const MARKER: &[u8] = b"ANSWERS:";

struct Record<'a> {
    name: &'a str,
    /// Names and types.
    fields: Vec<(&'a str, &'a str)>,
}

/// One number, as an expression in each language.
struct Probe {
    c: String,
    rust: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../c");
    println!("cargo::rerun-if-changed=../src/generated");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);

    let mut assertions = String::new();
    for (name, module, c_file) in BINDINGS {
        let bindings = fs::read_to_string(format!("../src/generated/{name}.rs"))?;
        let probes = probes(&records(&bindings), module);
        assert!(!probes.is_empty(), "found no struct in {name}.rs");
        let answers = ask_the_compiler(&probes, c_file, &out_dir.join(format!("{name}_layout.c")))?;
        for (Probe { c, rust }, answer) in probes.iter().zip(answers) {
            writeln!(
                assertions,
                r#"const _: () = assert!({rust} == {answer}, "{c} is {answer}");"#
            )?;
        }
    }
    Ok(fs::write(out_dir.join("layout.rs"), assertions)?)
}

fn records(bindings: &str) -> Vec<Record<'_>> {
    let mut lines = bindings.lines();
    let mut records = Vec::new();
    while let Some(line) = lines.next() {
        let head = line.strip_prefix("pub struct ").or(line.strip_prefix("pub union "));
        if let Some(name) = head.and_then(|head| head.strip_suffix(" {")) {
            let body = lines.by_ref().take_while(|line| *line != "}");
            let fields = body.filter_map(|line| line.strip_prefix("    pub ")?.split_once(':'));
            let fields = fields.map(|(name, kind)| (name, kind.trim_matches([' ', ','])));
            records.push(Record { name, fields: fields.collect() });
        }
    }
    records
}

fn is_anonymous(name: &str) -> bool {
    name.contains("__bindgen_ty_")
}

/// The path and type of each field, those of anonymous members included.
fn fields<'a>(record: &Record<'a>, records: &[Record<'a>]) -> Vec<(String, &'a str)> {
    let mut all = Vec::new();
    for &(name, kind) in &record.fields {
        all.push((name.to_owned(), kind));
        if let Some(inner) = records.iter().find(|inner| inner.name == kind && is_anonymous(kind)) {
            let nested = fields(inner, records).into_iter();
            all.extend(nested.map(|(path, kind)| (format!("{name}.{path}"), kind)));
        }
    }
    all
}

fn probes(records: &[Record], module: &str) -> Vec<Probe> {
    let mut probes = Vec::new();
    let mut probe = |c, rust| probes.push(Probe { c, rust });
    for record in records.iter().filter(|it| !it.fields.is_empty() && !is_anonymous(it.name)) {
        let (c, rust) = (format!("struct {}", record.name), format!("{module}::{}", record.name));
        probe(format!("sizeof({c})"), format!("size_of::<{rust}>()"));
        probe(format!("__alignof({c})"), format!("align_of::<{rust}>()"));
        for (field, kind) in fields(record, records) {
            // bindgen adds an underscore to names that are keywords in Rust.
            let member = field.trim_end_matches('_');
            probe(format!("offsetof({c}, {member})"), format!("offset_of!({rust}, {field})"));
            if !kind.starts_with("__IncompleteArrayField") {
                let size = format!("size_of_field!({rust}, {field})");
                probe(format!("sizeof((({c} *)0)->{member})"), size);
            }
        }
    }
    probes
}

/// Compiles a string that spells each probe's value, as any dependant would compile its C.
fn ask_the_compiler(
    probes: &[Probe],
    include: &str,
    file: &Path,
) -> Result<Vec<usize>, Box<dyn Error>> {
    let mut source = format!("#include <stddef.h>\n#include \"{include}\"\n{SPELL}\n");
    writeln!(source, "const char answers[] = {{")?;
    MARKER.iter().try_for_each(|byte| write!(source, "{byte}, "))?;
    probes.iter().try_for_each(|probe| writeln!(source, "SPELL({}),", probe.c))?;
    fs::write(file, source + "};\n")?;

    let headers = PathBuf::from(env::var("DEP_CHIPMUNK_INCLUDE")?);
    let mut build = cc::Build::new();
    build.file(file).include("../c").include(headers.with_file_name("src")).include(headers);
    for (name, value) in
        env::var("DEP_CHIPMUNK_DEFINES")?.split(' ').flat_map(|d| d.split_once('='))
    {
        build.define(name, value);
    }
    let object = fs::read(&build.warnings(false).try_compile_intermediates()?[0])?;

    let marker = object.windows(MARKER.len()).position(|bytes| bytes == MARKER);
    let start = marker.ok_or("the object file holds no data; is -flto in CFLAGS?")? + MARKER.len();
    let numbers = object[start..][..probes.len() * DIGITS].chunks(DIGITS);
    numbers.map(|digits| Ok(str::from_utf8(digits)?.parse()?)).collect()
}
