//! The values of the flags that say how rules run.

use std::str::FromStr;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum Engine {
    /// The built-in rules compiled, and rule files on dataflow
    #[default]
    Auto,
    /// Compile rule files too, with cargo, once for each content
    Compiled,
    /// Run the built-in rules too on differential dataflow
    Dataflow,
}

impl From<Engine> for hornbeam_analysis::Engine {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Auto => Self::Auto,
            Engine::Compiled => Self::Compiled,
            Engine::Dataflow => Self::Dataflow,
        }
    }
}

/// A number of bytes, written `512M` or `4G`. A bare number is in MiB.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub usize);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Size, &'static str> {
        let (digits, unit) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
        let shift = match unit.to_ascii_lowercase().as_str() {
            "" | "m" | "mb" | "mib" => Some(20),
            "g" | "gb" | "gib" => Some(30),
            _ => None,
        };
        let count = digits.parse::<usize>().ok().filter(|&count| count > 0);
        let bytes = count.zip(shift).and_then(|(count, shift)| count.checked_mul(1 << shift));
        bytes.map(Size).ok_or("write a whole number of MiB or GiB, such as 512M or 4G")
    }
}
