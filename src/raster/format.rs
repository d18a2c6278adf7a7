//! Tells a picture's format from its content.

use crate::text;

pub(crate) const PNG_MAGIC: &[u8] = b"\x89PNG";

pub(crate) const PICTURE_FORMATS: &str = "PNG, JPEG, GIF, WebP, BMP or TIFF";

/// The samples a side of an SRTM tile, at three seconds of arc and at one.
pub(super) const SRTM_SIDES: [usize; 2] = [1201, 3601];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RasterFormat {
    Png,
    Jpeg,
    Gif,
    WebP,
    Bmp,
    Tiff,
    EsriGrid,
    Srtm,
}

impl RasterFormat {
    /// An SRTM tile has no header, and its first heights can spell another format's, so its file's `name` counts too.
    pub fn of(bytes: &[u8], name: &str) -> Option<Self> {
        let has_tile_size = SRTM_SIDES.iter().any(|side| bytes.len() == 2 * side * side);
        let is_named_as_tile = name.to_ascii_lowercase().trim_end_matches(".gz").ends_with(".hgt");
        Some(match bytes {
            _ if has_tile_size && is_named_as_tile => Self::Srtm,
            _ if bytes.starts_with(PNG_MAGIC) => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            // Words can start with BM too, but have no zeros where the length of a header would be.
            [b'B', b'M', rest @ ..]
                if rest.get(12..16).is_some_and(|length| length[0] != 0 && length[1..] == [0; 3]) =>
            {
                Self::Bmp
            }
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            _ if start_of_text(bytes).starts_with("ncols") => Self::EsriGrid,
            _ if is_named_as_tile && unread_format(bytes).is_none() => Self::Srtm,
            _ if has_tile_size && text::decode(bytes).is_none_or(|text| text.is_empty()) => Self::Srtm,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::WebP => "WebP picture",
            Self::Bmp => "BMP",
            Self::Tiff => "TIFF",
            Self::EsriGrid => "Esri ASCII grid",
            Self::Srtm => "SRTM tile",
        }
    }

    pub fn holds_only_heights(self) -> bool {
        matches!(self, Self::EsriGrid | Self::Srtm)
    }

    pub(super) fn damaged(self) -> String {
        format!("the {} is damaged or cut off; download or export it again", self.name())
    }
}

/// In lower case; empty if it is not text.
fn start_of_text(bytes: &[u8]) -> String {
    text::decode(&bytes[..bytes.len().min(4096)]).unwrap_or_default().trim_start().to_lowercase()
}

/// Names a format that people bring and that is not read, with the way out.
pub(crate) fn unread_format(bytes: &[u8]) -> Option<String> {
    const TO_PNG: &str = "save it as a PNG";
    const TO_GEOTIFF: &str = "make a GeoTIFF of it, as `gdal_translate FILE map.tif` does";
    let start = start_of_text(bytes);
    let is_page = start.contains("<html") || start.starts_with("<!doctype html");
    let brands = bytes.get(4..32.min(bytes.len())).and_then(|rest| rest.strip_prefix(b"ftyp")).unwrap_or_default();
    let has_brand = |brand: &[u8]| brands.chunks(4).any(|other| other.starts_with(brand));
    let has = |magic: &[u8]| bytes.starts_with(magic);
    let formats = [
        (
            start.starts_with('<') && start.contains("<svg") && !is_page,
            "an SVG drawing",
            "export it as a PNG, as `rsvg-convert -w 1000 FILE -o picture.png` does",
        ),
        (has_brand(b"avi"), "an AVIF picture", TO_PNG),
        (has_brand(b"hei") || has_brand(b"mif1"), "a HEIC picture", TO_PNG),
        (has(b"\xff\x0a") || has(b"\0\0\0\x0cJXL "), "a JPEG XL picture", TO_PNG),
        (has(b"\0\0\0\x0cjP  "), "a JPEG 2000 picture", TO_PNG),
        (has(b"8BPS"), "a Photoshop document", TO_PNG),
        (has(b"gimp xcf"), "a GIMP document", TO_PNG),
        (has(b"%PDF-") || has(b"%!PS"), "a PDF or PostScript document", TO_PNG),
        (has(b"\0\0\x01\0") && bytes.get(5) == Some(&0), "a Windows icon", TO_PNG),
        (has(b"\x76\x2f\x31\x01"), "an OpenEXR picture", "save it as a TIFF or a 16-bit PNG"),
        (has(b"CDF\x01") || has(b"CDF\x02") || has(b"\x89HDF"), "a NetCDF or HDF file", TO_GEOTIFF),
        (has(b"EHFA_HEADER"), "an Erdas Imagine file", TO_GEOTIFF),
        (has(b"PK\x03\x04"), "a zip archive", "unpack it and open the file inside"),
    ];
    let (_, what, way_out) = formats.into_iter().find(|format| format.0)?;
    Some(format!("it is {what}, which is not read; {way_out}"))
}
