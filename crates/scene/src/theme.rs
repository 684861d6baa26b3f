//! The colours of NiFi 2's canvas, and ours for what NiFi does not draw.

use std::fmt;

/// `0xRRGGBBAA`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    const WHITE: Self = Self::rgb(0xffffff);
    const BLACK: Self = Self::rgb(0x1b1b1b);

    pub const fn rgb(rgb: u32) -> Self {
        Self(rgb << 8 | 0xff)
    }

    pub const fn alpha(self, alpha: u8) -> Self {
        Self(self.0 & !0xff | alpha as u32)
    }

    /// Reads the `#rrggbb` of a component or a label.
    pub fn parse(text: Option<&str>) -> Option<Self> {
        u32::from_str_radix(text?.strip_prefix('#')?, 16)
            .ok()
            .map(Self::rgb)
    }

    pub fn opacity(self) -> f64 {
        f64::from(self.0 & 0xff) / 255.0
    }

    /// Black or white, whichever reads better on it.
    pub fn contrasting(self) -> Self {
        let [red, green, blue, _] = self.0.to_be_bytes().map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 135_000 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }
}

/// As CSS writes it.
impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 & 0xff {
            0xff => write!(out, "#{:06x}", self.0 >> 8),
            _ => write!(out, "#{:08x}", self.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub background: Colour,
    pub grid: Colour,
    pub surface: Colour,
    pub stripe: Colour,
    /// The track of a bar, and rules.
    pub track: Colour,
    pub edge: Colour,
    pub ink: Colour,
    pub muted: Colour,
    /// Types, icons and "5 min".
    pub accent: Colour,
    /// Figures.
    pub value: Colour,
    pub green: Colour,
    pub yellow: Colour,
    pub red: Colour,
    pub stopped: Colour,
    pub invalid: Colour,
    /// Movement, load balancing and a selection.
    pub blue: Colour,
    /// What a lesson points at.
    pub highlight: Colour,
    pub banner: Colour,
    pub note: Colour,
    /// In the pipes view: a pipe that carries something, a task at work, and one that waits.
    pub water: Colour,
    pub working: Colour,
    pub wary: Colour,
}

impl Theme {
    pub const LIGHT: Self = Self {
        background: Colour::rgb(0xfafafa),
        grid: Colour::rgb(0xe5ebed),
        surface: Colour::rgb(0xfefefe),
        stripe: Colour::rgb(0xf3f4f4),
        track: Colour::rgb(0xd8d8d8),
        edge: Colour::rgb(0xb4bbbd),
        ink: Colour::rgb(0x303030),
        muted: Colour::rgb(0x666666),
        accent: Colour::rgb(0x004849),
        value: Colour::rgb(0x795548),
        green: Colour::rgb(0x31975b),
        yellow: Colour::rgb(0xffcc00),
        red: Colour::rgb(0xba554a),
        stopped: Colour::rgb(0xeb7071),
        invalid: Colour::rgb(0xcf9338),
        blue: Colour::rgb(0x1390ca),
        highlight: Colour::rgb(0x8a4fd3),
        banner: Colour::rgb(0xcbd8dd),
        note: Colour::rgb(0xfff7d7),
        water: Colour::rgb(0xcfe8f5),
        working: Colour::rgb(0x0b6b6c),
        wary: Colour::rgb(0x966400),
    };

    pub const DARK: Self = Self {
        background: Colour::rgb(0x262828),
        grid: Colour::rgb(0x1e2221),
        surface: Colour::rgb(0x303030),
        stripe: Colour::rgb(0x383939),
        track: Colour::rgb(0x666666),
        edge: Colour::rgb(0x6f7476),
        ink: Colour::rgb(0xe3e3e3),
        muted: Colour::rgb(0xacacac),
        accent: Colour::rgb(0xcbd8dd),
        value: Colour::rgb(0xd7c8c2),
        red: Colour::rgb(0xeb7071),
        stopped: Colour::rgb(0xf49999),
        blue: Colour::rgb(0x4db8ea),
        highlight: Colour::rgb(0xc39bf5),
        banner: Colour::rgb(0x435a63),
        note: Colour::rgb(0x4d4730),
        water: Colour::rgb(0x2b4d5e),
        working: Colour::rgb(0x72d0c8),
        wary: Colour::rgb(0xeab954),
        ..Self::LIGHT
    };

    /// Green up to 60%, yellow up to 85%, then red (`ConnectionManager`).
    pub fn bar(&self, percent: u8) -> Colour {
        match percent {
            0..=60 => self.green,
            61..=85 => self.yellow,
            _ => self.red,
        }
    }
}
