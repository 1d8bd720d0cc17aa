//! Imports point one way: each module uses only those that `src/lib.rs` lists below it.

use std::fs;
use std::path::{Path, PathBuf};

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then(|| path.to_owned()))
        }
    }
}

fn layer_of(file: &Path) -> String {
    let top = Path::new(file.strip_prefix("src").unwrap().iter().next().unwrap());
    top.file_stem().unwrap().to_string_lossy().into()
}

/// The top-level modules that `source` names, in `crate::a::b` or in `crate::{a, b}`.
fn imports(source: &str) -> Vec<&str> {
    let first_word = |text| {
        str::trim_start(text).split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let mut found = Vec::new();
    for path in source.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => found.extend(list.split(';').next().unwrap().split(',').map(first_word)),
            None => found.push(first_word(path)),
        }
    }
    found
}

#[test]
fn imports_are_found_in_both_forms() {
    assert_eq!(
        imports("use crate::{app,\n web::Site};\nlet x = crate::wire::encode();"),
        ["app", "web", "wire"]
    );
}

#[test]
fn imports_point_down_and_the_core_is_pure() {
    let lib = fs::read_to_string("src/lib.rs").unwrap();
    let layers: Vec<_> = lib
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    let depth = |name: &str| layers.iter().position(|layer| *layer == name);
    for file in source_files(Path::new("src")) {
        let (layer, source) = (layer_of(&file), fs::read_to_string(&file).unwrap());
        let Some(own) = depth(&layer) else {
            assert!(["lib", "main"].contains(&layer.as_str()), "{layer} is not in lib.rs");
            continue;
        };
        for import in imports(&source) {
            assert!(
                depth(import).is_none_or(|other| other >= own),
                "{} imports {import}",
                file.display()
            );
        }
        // `super` must not be a way around the rule.
        let levels = file.iter().count() - 1 - usize::from(file.ends_with("mod.rs"));
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        assert!(
            !code.contains(&"super::".repeat(levels)),
            "{} reaches the root by super",
            file.display()
        );

        if Some(own) >= depth("text") {
            let code: String =
                code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for impure in [
                "tokio",
                "std::net",
                "std::io",
                "std::fs",
                "std::time",
                "rand::rng()",
                "rand::random",
                "SysRng",
            ] {
                assert!(!code.contains(impure), "{} uses {impure}", file.display());
            }
        }
    }
}
