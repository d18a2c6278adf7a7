//! The order of modules in `docs/architecture.md`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const LAYERS: [&[&str]; 24] = [
    &["text"],
    &["failure"],
    &["lettering"],
    &["raster"],
    &["heights"],
    &["life"],
    &["pattern"],
    &["objects"],
    &["city"],
    &["journal"],
    &["scenery"],
    &["view"],
    &["settings"],
    &["store"],
    &["sim"],
    &["prepare"],
    &["render"],
    &["doctor"],
    &["export"],
    &["record"],
    &["app"],
    &["screen"],
    &["desktop"],
    &["web"],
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
        for (at, letter) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth == 0 {
                break;
            }
            names.extend((depth == 1 && matches!(letter, '{' | ',')).then(|| rest[at + 1..].trim_start()));
        }
        names.push(rest);
    }
    names
        .into_iter()
        .filter_map(|name| name.split(|letter: char| !letter.is_alphabetic() && letter != '_').next())
        .collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn of(module: &str) -> String {
    source(&Some(root().join(module)).filter(|path| path.is_dir()).unwrap_or(root().join(format!("{module}.rs"))))
}

#[test]
fn a_module_imports_only_from_the_layers_before_it() {
    for (layer, modules) in LAYERS.iter().enumerate() {
        let later = [LAYERS[layer + 1..].concat(), vec!["cli", "api", "probe"]].concat();
        for module in *modules {
            let source = of(module);
            let wrong: Vec<_> = imports(&source).into_iter().filter(|name| later.contains(name)).collect();
            assert!(wrong.is_empty(), "{module} imports {wrong:?}");
        }
    }
    assert!(imports(&of("render")).contains(&"scenery") && !(of("scenery") + &of("prepare")).contains("wgpu::"));
}

#[test]
fn the_manual_has_every_module_in_the_order_of_the_layers() {
    let table =
        include_str!("../../docs/architecture.md").split("\n## ").find(|part| part.starts_with("Modules")).unwrap();
    let listed = table
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split("` |").next())
        .flat_map(|names| names.split("`, `"));
    let mut layers = [LAYERS.concat(), vec!["cli", "api", "probe"]].concat();
    assert_eq!(listed.collect::<Vec<_>>(), layers);
    let mut declared: Vec<_> = include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'))
        .collect();
    declared.sort();
    layers.sort();
    assert_eq!(declared, layers);
}

#[test]
fn the_app_has_no_files_threads_clock_or_window_of_its_own() {
    let source = of("app");
    for word in [
        "fs::",
        "File::",
        "OutputFile",
        "unused_name",
        "thread::spawn",
        "Instant",
        "SystemTime",
        "winit",
        "arboard",
        "rfd",
        "target_os",
    ] {
        assert!(!source.contains(word), "app uses {word}");
    }
}

/// Turns `folder::file` into `file`, and `folder::{one, other}` into `one, other`.
fn without_folder(text: &str, folder: &str) -> String {
    let Some((before, rest)) = text.split_once(&format!("{folder}::")) else { return text.into() };
    let mut depth = 0;
    let end = rest.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    });
    let rest = match end.filter(|end| *end > 0 && !before.ends_with("::")) {
        Some(end) => [&rest[1..end], &rest[end + 1..]].concat(),
        None => rest.into(),
    };
    before.to_owned() + &without_folder(&rest, folder)
}

/// The files of a module, each with those of them that it names. A `mod.rs` must only gather its files, and nothing
/// inside may go through it, or this could not tell.
fn file_imports(folder: &Path) -> BTreeMap<String, Vec<String>> {
    let mut texts = BTreeMap::new();
    let (mut folders, mut inner_names) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let (name, text) = (path.file_stem().unwrap().to_str().unwrap().to_owned(), source(&path));
            match name.as_str() {
                "tests" => {}
                "mod" => assert!(!text.contains("fn ") && !text.contains("struct "), "{path:?} does more than gather"),
                _ if path.is_dir() => {
                    folders.push(path);
                    inner_names.push(name);
                }
                _ => assert!(texts.insert(name, text).is_none(), "two files are called {path:?}"),
            }
        }
    }
    let own = folder.file_name().unwrap().to_str().unwrap();
    let named_in = |text: &String| {
        let text = inner_names
            .iter()
            .fold(text.clone(), |text, folder| without_folder(&text, folder))
            .replace("crate::", "elsewhere::")
            .replace("super::", "crate::")
            .replace(&format!("{own}::"), "crate::");
        let names: Vec<String> = imports(&text).into_iter().filter(|name| !name.is_empty()).map(Into::into).collect();
        assert!(names.iter().all(|name| texts.contains_key(name)), "one of {names:?} goes through a mod.rs");
        names
    };
    texts.iter().map(|(name, text)| (name.clone(), named_in(text))).collect()
}

#[test]
fn no_files_of_the_renderer_or_the_front_end_import_each_other_even_in_a_ring() {
    for module in ["sim", "prepare", "render", "app", "desktop", "web"] {
        let mut files = file_imports(&root().join(module));
        assert!(files.values().flatten().count() > files.len());
        // Take away those that need none of the rest, until none can be.
        while let Some(leaf) =
            files.keys().find(|name| files[*name].iter().all(|other| !files.contains_key(other))).cloned()
        {
            files.remove(&leaf);
        }
        assert!(files.is_empty(), "{module}: {files:?}");
    }
}
