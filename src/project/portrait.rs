//! An actor's picture: a small PNG, which files hold as base64 text.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Place;
use super::model::Model;
use super::resolve::Lineage;

const MAX_SIDE: u32 = 128;
const MAX_BYTES: usize = 32 << 10;
/// The longer side of a portrait that is made from a picture. It always fits in [`MAX_BYTES`].
const SCALED_SIDE: u32 = 64;
const MAX_PICTURE_SIDE: u32 = 8192;

/// A decoded portrait.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portrait {
    /// Its width and height, in pixels.
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Portrait {
    /// Decodes the text of an actor's `portrait`, or says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES.div_ceil(3) * 4 {
            return Err(format!("a portrait can take {} KB at most", MAX_BYTES >> 10));
        }
        let bytes = (STANDARD.decode(text))
            .map_err(|_| "a portrait is a PNG file written as base64, and this isn't base64")?;
        Self::decode(&bytes, MAX_SIDE)
    }

    /// The text of a portrait made from a PNG file, which is scaled down if it is large.
    pub(crate) fn text_from_png(bytes: &[u8]) -> Result<String, String> {
        let small = Self::decode(bytes, MAX_PICTURE_SIDE)?.scaled_down();
        Ok(STANDARD.encode(small.encode().map_err(|error| error.to_string())?))
    }

    /// The text of an actor's portrait and its place: its own, or else the nearest inherited.
    pub(crate) fn of<'a>(model: &'a Model, actor: &str) -> Option<(&'a str, Place)> {
        Lineage::so_far(model, actor)?.nearest(|actor| {
            (!actor.portrait.is_empty()).then(|| (&*actor.portrait, actor.place.child("portrait")))
        })
    }

    fn decode(bytes: &[u8], max_side: u32) -> Result<Self, String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err("this picture isn't a PNG".into());
        }
        let damaged = |_| "this picture is a damaged PNG".to_owned();
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if width.max(height) > max_side {
            return Err(format!(
                "this picture is {width} by {height} pixels, and can be {max_side} by {max_side} \
                 at most"
            ));
        }
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
        let pixels = buffer[..frame.buffer_size()].chunks(frame.color_type.samples());
        let pixels = pixels.map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => pixel.try_into().unwrap_or_default(),
        });
        Ok(Self { size: [frame.width as usize, frame.height as usize], pixels: pixels.collect() })
    }

    /// Colours are weighted by alpha, so that what is transparent doesn't darken the edges.
    fn scaled_down(self) -> Self {
        let ([width, height], side) = (self.size, SCALED_SIDE as usize);
        let longer = width.max(height);
        if longer <= side {
            return self;
        }
        let size = self.size.map(|length| (length * side / longer).max(1));
        let mut sums = vec![[0_u64; 5]; size[0] * size[1]];
        for (index, &[red, green, blue, alpha]) in self.pixels.iter().enumerate() {
            let (x, y) = (index % width * size[0] / width, index / width * size[1] / height);
            let [red, green, blue, alpha] = [red, green, blue, alpha].map(u64::from);
            let parts = [red * alpha, green * alpha, blue * alpha, alpha, 1];
            sums[y * size[0] + x].iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
        let mean = |[red, green, blue, alpha, count]: [u64; 5]| {
            let [red, green, blue] = [red, green, blue].map(|sum| (sum / alpha.max(1)) as u8);
            [red, green, blue, (alpha / count.max(1)) as u8]
        };
        Self { size, pixels: sums.into_iter().map(mean).collect() }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
