//! Writing scenes as SVG, PNG and TikZ, once or live.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use graphgames::Graph;
use graphgames::scene::{FONT, Layout, Scene};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::output::save;

/// A PNG has two pixels to each of the SVG's, up to this size.
const LARGEST_PNG: [u32; 2] = [4096, 4096];

#[derive(Args)]
pub(crate) struct DrawArgs {
    /// Also draw the answer, as FILE.svg, FILE.png, or TikZ in FILE.tex
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    draw: Option<PathBuf>,
}

impl DrawArgs {
    /// Builds and writes the scene, if one was asked for.
    pub(crate) fn write(&self, scene: impl FnOnce() -> Result<Scene>) -> Result<()> {
        self.draw.as_ref().map_or(Ok(()), |path| write(&scene()?.to_svg(), path))
    }

    /// The layout that a picture will need, so that a graph too large to draw is refused before any long work.
    pub(crate) fn layout(&self, graph: &Graph) -> Result<Option<Layout>> {
        Ok(self.draw.as_ref().map(|_| Layout::new(graph)).transpose()?)
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Refuses a name that is not a picture's.
pub fn picture_path(text: &str) -> Result<PathBuf, String> {
    let is_known = ["svg", "png", "tex"].iter().any(|extension| has_extension(text.as_ref(), extension));
    is_known.then(|| text.into()).ok_or_else(|| "the name must end in .svg, .png or .tex".into())
}

/// Replaces the file atomically: with PNG or TikZ if it is named so, and otherwise with SVG.
pub fn write(svg: &str, path: &Path) -> Result<()> {
    let bytes = match path {
        _ if has_extension(path, "png") => rasterise(svg, LARGEST_PNG)?.encode_png()?,
        _ if has_extension(path, "tex") => crate::tikz::of(&parse(svg)?).into(),
        _ => svg.into(),
    };
    save(path, graphgames_core::files::Kind::Other, |file| file.write_all(&bytes))
}

/// Sets all text in the shipped font, whatever the machine has installed.
struct OwnFont;

impl FontResolver for OwnFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(FONT, 0))
    }
}

fn parse(svg: &str) -> Result<Tree> {
    Ok(Tree::from_str(svg, &Options::default(), &Resolvers { font: &OwnFont, ..Resolvers::default() })?)
}

/// Draws the picture as large as fits, up to twice its own size.
pub(crate) fn rasterise(svg: &str, [width, height]: [u32; 2]) -> Result<Pixmap> {
    let tree = parse(svg)?;
    let size = tree.size();
    let scale = (width as f32 / size.width()).min(height as f32 / size.height()).min(2.0);
    let [width, height] = [size.width(), size.height()].map(|side| ((side * scale) as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).context("the picture is too large")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// A picture that follows a game.
pub(crate) struct LivePicture {
    path: PathBuf,
    /// Holds the file if the user named none, and removes it afterwards.
    _scratch: Option<tempfile::TempDir>,
    needs_viewer: bool,
}

impl LivePicture {
    pub(crate) fn new(path: Option<PathBuf>, view: bool) -> Result<Option<Self>> {
        let scratch = (view && path.is_none()).then(|| tempfile::tempdir().context("cannot make a folder for --view"));
        let scratch = scratch.transpose()?;
        let path = path.or_else(|| Some(scratch.as_ref()?.path().join("board.svg")));
        Ok(path.map(|path| Self { path, _scratch: scratch, needs_viewer: view }))
    }

    pub(crate) fn show(&mut self, scene: &Scene) -> Result<()> {
        write(&scene.to_svg(), &self.path)?;
        if std::mem::take(&mut self.needs_viewer) {
            open::that_detached(&self.path)
                .with_context(|| format!("cannot open a viewer on {}", self.path.display()))?;
        }
        Ok(())
    }
}
