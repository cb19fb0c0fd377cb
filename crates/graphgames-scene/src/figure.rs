//! A picture for a file, and the choices about its look.

/// Which names and numbers a picture shows. Notes, such as values, always stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// Those of vertices and edges, where the picture has them.
    #[default]
    All,
    Vertices,
    None,
}

impl std::str::FromStr for Labels {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = [("all", Self::All), ("vertices", Self::Vertices), ("none", Self::None)]
            .into_iter()
            .find(|pair| pair.0 == name);
        found.map(|pair| pair.1).ok_or("the labels are all, vertices or none")
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub labels: Labels,
    /// Roles then differ by line and shape alone.
    pub black_and_white: bool,
}

/// A board or a plot.
pub trait Figure: Send + Sync {
    fn svg(&self, look: Look) -> String;

    /// A `tikzpicture`, for [`graphgames_core::tex::file`].
    fn tikz(&self, look: Look) -> String;
}

impl Look {
    /// A stylesheet or a fill, whose colours are all written `#rrggbb`, in this look.
    pub fn paint(self, style: &str) -> String {
        let grey = |piece: &str| {
            let colour = u32::from_str_radix(piece.get(..6).filter(|_| self.black_and_white)?, 16).ok()?;
            let light = (30 * (colour >> 16) + 59 * (colour >> 8 & 255) + 11 * (colour & 255)) / 100;
            Some(format!("{:06x}{}", light * 0x01_0101, &piece[6..]))
        };
        Vec::from_iter(style.split('#').map(|piece| grey(piece).unwrap_or_else(|| piece.into()))).join("#")
    }
}
