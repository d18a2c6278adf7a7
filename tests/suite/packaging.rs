//! What `scripts/package` makes of the program.

use crate::place::{Place, fixture, output};

#[test]
#[ignore = "needs dpkg"]
fn the_archive_and_the_deb_hold_a_program_that_runs_with_its_manual_and_licences() {
    let place = Place::new();
    let text = |program: &str, arguments: &str| String::from_utf8(output(&mut place.tool(program, arguments))).unwrap();
    let mut package = place.tool(fixture("../scripts/package").to_str().unwrap(), "");
    let made = String::from_utf8(output(package.args([env!("CARGO_BIN_EXE_lifecity"), "out"]))).unwrap();
    let [archive, deb] = [".tar.gz", ".deb"].map(|end| made.lines().find(|name| name.ends_with(end)).unwrap());

    text("tar", &format!("-xf {archive} --one-top-level=local --strip-components=1"));
    text("dpkg-deb", &format!("--extract {deb} ."));
    for prefix in ["local", "usr"] {
        let program = place.path(prefix).join("bin/lifecity");
        assert!(text(program.to_str().unwrap(), "sim acorn -g 5206 --json").contains("\"population\":633"));
        let shared = |name: &str| place.text(&format!("{prefix}/share/{name}"));
        assert!(shared("bash-completion/completions/lifecity").contains("--seed-fraction"));
        assert!(shared("applications/lifecity.desktop").contains("\nIcon=lifecity\n"));
        assert_eq!(place.pixels(&format!("{prefix}/share/icons/hicolor/512x512/apps/lifecity.png")).len(), 4 << 18);
        let licences = shared("doc/lifecity/THIRD-PARTY-LICENCES.txt");
        for words in ["The Inter Project Authors", "UBUNTU FONT LICENCE", "Cisco Systems", "======== wgpu "] {
            assert!(licences.contains(words), "{words}");
        }
        assert!(!licences.contains("======== proptest"));
    }
    let manual = place.text("local/share/man/man1/lifecity-record.1");
    assert!(manual.contains(r"\-\-duration") && place.path("usr/share/man/man1/lifecity.1.gz").is_file());
    let depends = text("dpkg-deb", &format!("--field {deb} Depends"));
    assert!(depends.contains("libc6 (>= ") && depends.contains("libvulkan1"), "{depends}");
}
