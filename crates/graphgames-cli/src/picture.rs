//! Writing scenes as SVG, PNG and TikZ, once or live.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use graphgames::Graph;
use graphgames::scene::{FONT, Figure, Labels, Layout, Look, Scene};
use graphgames_core::tex;
use graphgames_core::text::made_by;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::output::{Output, save};

/// A PNG has two pixels to each of the SVG's, up to this size.
const LARGEST_PNG: [u32; 2] = [4096, 4096];

#[derive(Args)]
pub(crate) struct DrawArgs {
    /// Also draw the answer, as FILE.svg, FILE.png, or TikZ in FILE.tex
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    draw: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
}

#[derive(Args)]
pub(crate) struct LookArgs {
    /// The names and numbers in a picture: all, vertices or none
    #[arg(long, value_name = "WHICH", default_value = "all")]
    labels: Labels,
    /// Draw without colour. Roles then differ by line and shape
    #[arg(long)]
    black_and_white: bool,
}

impl LookArgs {
    pub(crate) fn look(&self) -> Look {
        Look { labels: self.labels, black_and_white: self.black_and_white }
    }
}

impl DrawArgs {
    /// Builds and writes the scene, if one was asked for.
    pub(crate) fn write(&self, out: &Output, scene: impl FnOnce() -> Result<Scene>) -> Result<()> {
        self.draw.as_ref().map_or(Ok(()), |path| write(&scene()?, self.look.look(), Some(&out.command), path))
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

/// A figure as TikZ, or else as SVG.
pub fn text_for(figure: &dyn Figure, is_tikz: bool, look: Look, command: Option<&str>) -> String {
    if is_tikz { tex::file("tikz", &made_by(command), &figure.tikz(look)) } else { figure.svg(look) }
}

/// Replaces the file atomically. If it is named as a PNG, the text is SVG to make that from.
pub fn write_text(text: &str, path: &Path) -> Result<()> {
    let bytes = if has_extension(path, "png") { rasterise(text, LARGEST_PNG)?.encode_png()? } else { text.into() };
    save(path, graphgames_core::files::Kind::Other, |file| file.write_all(&bytes))
}

pub(crate) fn write(figure: &dyn Figure, look: Look, command: Option<&str>, path: &Path) -> Result<()> {
    write_text(&text_for(figure, has_extension(path, "tex"), look, command), path)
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
        write(scene, Look::default(), None, &self.path)?;
        if std::mem::take(&mut self.needs_viewer) {
            open::that_detached(&self.path)
                .with_context(|| format!("cannot open a viewer on {}", self.path.display()))?;
        }
        Ok(())
    }
}
