//! The order of modules in `docs/architecture.md`.

use std::path::Path;

const LAYERS: [&[&str]; 13] = [
    &["text", "failure"],
    &["life"],
    &["pattern"],
    &["city"],
    &["scenery"],
    &["view"],
    &["settings"],
    &["store"],
    &["sim"],
    &["render"],
    &["export"],
    &["record"],
    &["window"],
];

/// All but the tests, which may reach anywhere.
fn source(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

/// The modules named right after `crate::`, or at the top level of a `crate::{…}`.
fn imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let mut depth = 0;
        for (at, letter) in rest.char_indices().take_while(|(_, letter)| rest.starts_with('{') && *letter != ';') {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            names.extend((depth == 1 && matches!(letter, '{' | ',')).then(|| rest[at + 1..].trim_start()));
        }
        names.push(rest);
    }
    names.into_iter().filter_map(|name| name.split(|letter: char| !letter.is_alphabetic()).next()).collect()
}

#[test]
fn a_module_imports_only_from_the_layers_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let of = |module: &str| {
        source(&Some(root.join(module)).filter(|path| path.is_dir()).unwrap_or(root.join(format!("{module}.rs"))))
    };
    for (layer, modules) in LAYERS.iter().enumerate() {
        let later = [LAYERS[layer + 1..].concat(), vec!["cli", "api", "probe"]].concat();
        for module in *modules {
            let source = of(module);
            let wrong: Vec<_> = imports(&source).into_iter().filter(|name| later.contains(name)).collect();
            assert!(wrong.is_empty(), "{module} imports {wrong:?}");
        }
    }
    assert!(imports(&of("render")).contains(&"scenery") && !of("scenery").contains("wgpu::"));
}
