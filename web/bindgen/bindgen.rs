//! Writes the JavaScript that calls a `.wasm`. It builds in a third of the time that wasm-bindgen's own program takes.

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { anyhow::bail!("Usage: lifecity-bindgen FILE.wasm FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
