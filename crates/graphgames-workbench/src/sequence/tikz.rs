//! A table as TikZ that an author can edit. Its coordinates are the places of the terms, and their levels.

use std::fmt::Write;

use super::plot::ticks;
use super::{Sequence, Term};
use graphgames_core::tex::tex;
use graphgames_scene::{Figure, Look, font};

/// About the points of a line's width, by which labels are spaced.
const WIDTH: f64 = 300.0;
/// TeX has room for about this many marks, so a larger table is drawn as far as that.
const MOST_MARKS: usize = 10_000;

impl Figure for Sequence {
    fn svg(&self, look: Look) -> String {
        look.paint(&self.to_svg())
    }

    fn tikz(&self, look: Look) -> String {
        let (along, levels, mut body) = (self.along(), self.levels(), String::new());
        let columns = along.len().min(MOST_MARKS);
        let rows = self.down().map(|_| self.rows().count().min(MOST_MARKS / columns));
        let (height, step) = (rows.unwrap_or(levels.len()).max(1), WIDTH / columns as f64);
        let level = |term: &Term| levels.binary_search(term).ok();
        let mut line = |text: String| _ = writeln!(body, "{text}");
        let labels = match rows {
            Some(rows) => {
                for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                    let (term, at) = (self.row(row)[column], format!("({column},{})", rows - 1 - row));
                    let share = level(&term).map_or(0, |level| 4 + 56 * level / (levels.len().max(2) - 1));
                    let number = if columns.max(rows) <= 24 {
                        format!(" node[gg term] at {at} {{{}}}", tex(&term.to_string()))
                    } else {
                        String::new()
                    };
                    line(format!("\\path[gg cell={share}] {at} +(-0.5,-0.5) rectangle +(0.5,0.5){number};"));
                }
                Vec::from_iter((0..rows).rev().map(|row| self.row_label(row)))
            }
            None => {
                let dots = self
                    .terms
                    .iter()
                    .take(columns)
                    .enumerate()
                    .filter_map(|(place, term)| Some(format!("({place},{})", level(term)?)));
                for some in Vec::from_iter(dots).chunks(12) {
                    line(format!("\\path[gg dots] plot coordinates {{{}}};", some.join(" ")));
                }
                levels.iter().map(Term::to_string).collect()
            }
        };
        for (place, label) in labels.iter().enumerate().step_by(height.div_ceil(24)) {
            line(format!("\\node[gg tick, left] at (-0.5,{place}) {{{}}};", tex(label)));
        }
        for (x, label) in
            ticks(along, step, font::width(&along.last.to_string(), 7.0) + 6.0).filter(|(x, _)| *x < WIDTH)
        {
            line(format!("\\node[gg tick, below] at ({:.0},-0.5) {{{label}}};", x / step - 0.5));
        }
        line(format!("\\draw[gg frame] (-0.5,-0.5) rectangle ({}.5,{}.5);", columns - 1, height - 1));
        let names = self.down().map_or(String::new(), |down| {
            format!("\\node[left] at (current bounding box.west) {{\\itshape {}}};\n", tex(&down))
        });
        let is_cut = columns * rows.unwrap_or(1) < self.terms.len();
        let words = [self.title() + if is_cut { ", in part" } else { "" }]
            .into_iter()
            .chain(rows.is_none().then(|| self.remark(0)));
        let words =
            Vec::from_iter(words.flat_map(|text| font::wrap(&text, 10.0, WIDTH)).map(|line| tex(&line))).join("\\\\{}");
        let (colour, tall) = (
            if look.black_and_white { "black" } else { "blue!80!black" },
            if rows.is_some() { "\\ggacross" } else { "4mm" },
        );
        format!(
            "\\begingroup\n% The lengths of one step across and one step up, which size the whole figure.\n\
            \\pgfmathsetlengthmacro{{\\ggacross}}{{min(8mm, 0.78*\\linewidth/{columns})}}\n\
            \\pgfmathsetlengthmacro{{\\ggup}}{{min({tall}, 0.5*\\textheight/{height})}}\n\
            \\begin{{tikzpicture}}[x=\\ggacross, y=\\ggup,\n  gg dots/.style={{only marks, mark=*, mark size={:.1}pt, {colour}}},\n  \
            gg cell/.style={{fill={colour}!#1}},\n  gg term/.style={{font=\\tiny}},\n  gg tick/.style={{font=\\scriptsize}},\n  gg frame/.style={{black!50}}]\n\
            {body}\\node[below] at (current bounding box.south) {{\\itshape {}}};\n{names}\
            \\node[above, align=center] at (current bounding box.north) {{{words}}};\n\\end{{tikzpicture}}\n\\endgroup\n",
            (0.5 * step).clamp(0.3, 1.5),
            tex(&along.name)
        )
    }
}
