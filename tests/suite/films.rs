//! Every kind of film, read back by ffmpeg.

use crate::place::{Place, difference, output};

/// Twelve frames, in colours strong enough to show a wrong matrix.
const FILM: &str = "record --seed 1 --size 60 --sprawl 40 --skip 40 --colours #10e010 --ground fields --hide facades --view 20,40,4.5 \
    --quality low --resolution 192x108 --duration 1.2 --fps 10";

fn mean(pixels: &[u8]) -> [f64; 3] {
    std::array::from_fn(|channel| {
        pixels.iter().skip(channel).step_by(3).map(|level| f64::from(*level)).sum::<f64>() * 3.0 / pixels.len() as f64
    })
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn each_output_has_the_frames_size_and_colours_of_the_pngs() {
    let place = Place::new();
    place.run(&format!("{FILM} -o %02d.png"));
    assert_eq!(place.files(), (0..12).map(|frame| format!("{frame:02}.png")).collect::<Vec<_>>());
    let mut films = vec!["ffmpeg.mp4", "a.webm", "a.gif"];
    films.iter().for_each(|name| drop(place.run(&format!("{FILM} -o {name}"))));
    place.write("a.y4m", output(&mut place.lifecity(&format!("{FILM} -o -"))));
    films.push("a.y4m");
    if cfg!(feature = "builtin-h264") {
        let ended = place.lifecity(&format!("{FILM} -o builtin.mp4")).env("PATH", "").output().unwrap();
        assert!(ended.status.success() && !String::from_utf8_lossy(&ended.stderr).contains("OpenH264"), "{ended:?}");
        films.push("builtin.mp4");
    }

    for name in films {
        let video = place.probe(name);
        assert!(video["nb_read_frames"] == "12" && video["width"] == 192 && video["height"] == 108, "{name}: {video}");
        assert_eq!(video["format"]["duration"], "1.200000", "{name}");
        if name.ends_with("mp4") {
            assert!(
                video["codec_name"] == "h264" && video["pix_fmt"] == "yuv420p" && video["color_space"] == "bt709",
                "{name}: {video}"
            );
            let bytes = place.read(name);
            let find = |words: &[u8]| bytes.windows(words.len()).position(|bytes| bytes == words);
            assert!(find(b"moov").unwrap() < find(b"mdat").unwrap(), "{name} plays while it downloads");
            assert!(find(b"vmhd\0\0\0\x01").and(find(b"colrnclx\0\x01\0\x0d\0\x01\0")).is_some(), "{name}");
        }
        if name.ends_with("mp4") || name.ends_with("webm") {
            assert!(video["color_transfer"] == "iec61966-2-1" && video["color_range"] == "tv", "{name}: {video}");
        }
        let decoded = output(&mut place.tool(
            "ffmpeg",
            &format!("-v error -i {name} -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -"),
        ));
        for (frame, decoded) in decoded.chunks(192 * 108 * 3).enumerate() {
            let drawn = place.pixels(&format!("{frame:02}.png"));
            let cast = mean(decoded).iter().zip(mean(&drawn)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            assert!(
                cast < 2.0 && difference(decoded, &drawn) < 8.0,
                "{name}, frame {frame}: {cast}, {}",
                difference(decoded, &drawn)
            );
        }
    }
    assert!(place.read("a.gif").windows(11).any(|bytes| bytes == b"NETSCAPE2.0"), "the GIF loops");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn two_processes_make_the_halves_of_one_film() {
    for camera in [
        "--camera orbit --duration 10 --fps 2 --speed 1.3",
        "--camera follow --duration 10 --fps 2 --speed 1.3",
        "--camera tour --duration 10 --fps 2 --speed 1.3",
        // The halves part while buildings and land are on their way.
        "--skip 40 --duration 1 --fps 20 --speed 60",
        "--duration 2 --fps 10",
    ] {
        let (whole, halves) = (Place::new(), Place::new());
        let film = format!("record --seed 2 --size 90 {camera} --resolution 96x54 -o %d.png");
        whole.run(&film);
        let parts = ["0..7", "7..20"].map(|frames| {
            halves.lifecity(&format!("{film} --frames {frames}")).stdout(std::process::Stdio::null()).spawn().unwrap()
        });
        assert!(parts.map(|mut part| part.wait().unwrap().success()) == [true; 2] && whole.files() == halves.files());
        assert!(whole.files().iter().all(|name| whole.read(name) == halves.read(name)), "{camera}");
        assert!(whole.read("3.png") != whole.read("4.png"));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn odd_names_and_titles_are_plain_text() {
    let place = Place::new();
    const TITLE: &str = "-i 'a': \"b\", %{c} \\ Город";
    for name in ["-it's a \"film\": 街.mp4", "pipe:1/concat:a|b.mp4"] {
        place.write(name, "");
        output(place.lifecity(FILM).args(["--title", TITLE, "-o", name]));
        let video = place.probe(name);
        assert!(video["nb_read_frames"] == "12" && video["format"]["tags"]["title"] == TITLE, "{video}");
    }
}
