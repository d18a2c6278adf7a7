//! The structure that `docs/architecture.md` describes.

use std::{
    collections::{BTreeMap, BTreeSet},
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

type ModulePath = Vec<String>;

/// The code of each file but the tests, without comments, under the path of its module.
fn files() -> BTreeMap<ModulePath, String> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root()]);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.strip_prefix(root()).unwrap().with_extension("");
            let names = stem.iter().map(|name| name.to_str().unwrap().to_owned());
            let module: ModulePath = names.filter(|name| name != "mod" && name != "lib").collect();
            if module.last().is_some_and(|name| name == "tests") {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else {
                let text = source(&path);
                files.insert(module, text.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect());
            }
        }
    }
    files
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Every path in some code, with braces multiplied out: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(code: &str) -> Vec<ModulePath> {
    let (mut found, mut prefixes, mut rest) = (Vec::new(), Vec::<ModulePath>::new(), code);
    while let Some(start) = rest.find(|letter| is_in_name(letter) || letter == '}') {
        if rest[start..].starts_with('}') {
            prefixes.pop();
            rest = &rest[start + 1..];
            continue;
        }
        let length = rest[start..].find(|letter| !is_in_name(letter) && letter != ':').unwrap_or(rest.len() - start);
        let (written, after) = rest[start..].split_at(length);
        let own = written.split("::").filter(|name| !name.is_empty()).map(Into::into);
        let path: ModulePath = prefixes.last().into_iter().flatten().cloned().chain(own).collect();
        if written.ends_with("::") && after.starts_with('{') {
            prefixes.push(path);
        } else if path.len() > 1 {
            found.push(path);
        }
        rest = after;
    }
    found
}

/// The `use` declarations of a file, and the rest of it.
fn uses_and_rest(code: &str) -> (String, String) {
    let is_use = |statement: &&str| {
        statement.lines().any(|line| line.starts_with("use ") || line.starts_with("pub") && line.contains(" use "))
    };
    code.split_inclusive(";\n").partition(is_use)
}

/// The file that defines what a path in `from` names, through any re-exports. None for another crate's.
fn definer(files: &BTreeMap<ModulePath, String>, from: &[String], path: &[String]) -> Option<ModulePath> {
    let mut module = from.to_vec();
    for (index, name) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if files.contains_key(&child) => module = child,
            _ if index == 0 => return None,
            _ => {
                let passed_on =
                    paths(&uses_and_rest(&files[&module]).0).into_iter().find(|path| path.last() == Some(name));
                return passed_on.map_or(Some(module.clone()), |path| definer(files, &module, &path));
            }
        }
    }
    Some(module)
}

#[test]
fn no_files_of_a_module_import_each_other_even_in_a_ring() {
    let files = files();
    let imported_by = |(module, code): (&ModulePath, &String)| {
        let (uses, rest) = uses_and_rest(code);
        // A `mod.rs` does not depend on what it only passes on.
        let is_needed = |path: &ModulePath| {
            !rest.contains("mod ") || rest.split(|letter| !is_in_name(letter)).any(|word| word == path[path.len() - 1])
        };
        let needed = paths(&uses).into_iter().filter(is_needed).chain(paths(&rest));
        let others = needed.filter_map(|path| definer(&files, module, &path)).filter(|other| other != module);
        (module.join("::"), others.map(|other| other.join("::")).collect())
    };
    let mut imports: BTreeMap<String, BTreeSet<String>> = files.iter().map(imported_by).collect();
    assert!(imports["scenery::architect"].contains("scenery::design") && imports["api"].contains("city::snapshot"));
    // Take away those that need none of the rest, and those that none of the rest need.
    while let Some(loose) = imports.keys().find(|name| {
        imports[*name].iter().all(|other| !imports.contains_key(other))
            || imports.values().all(|others| !others.contains(*name))
    }) {
        imports.remove(&loose.clone());
    }
    assert!(imports.is_empty(), "these are in a ring: {:?}", imports.keys());
}

#[test]
fn no_two_types_share_a_name() {
    let mut definers = BTreeMap::<String, Vec<String>>::new();
    // The library's types wrap the inner ones of the same names.
    for (module, code) in files().into_iter().filter(|(module, _)| module != &["api"]) {
        for line in code.lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line.split(|letter| !is_in_name(letter));
            let name = words.find(|word| ["struct", "enum", "trait", "type"].contains(word)).and_then(|_| words.next());
            name.inspect(|name| definers.entry(name.to_string()).or_default().push(module.join("::")));
        }
    }
    assert_eq!(definers["Solid"], ["scenery::solid"]);
    definers.retain(|_, modules| modules.len() > 1);
    assert!(definers.is_empty(), "{definers:?}");
}
