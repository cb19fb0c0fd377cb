//! A worksheet and its key as HTML to print.

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::{Puzzle, Worksheet};
use graphgames::rulesets::{Feature, Position};
use graphgames_core::text::{listed, made_by, printable};
use graphgames_scene::{Figure, Layout, Look, Scene};

const STYLE: &str = "body { font: 10.5pt/1.35 sans-serif; color: #000; max-width: 190mm; margin: 8mm auto; }
@page { margin: 14mm; } @media print { body { margin: 0 auto; } }
h1 { font-size: 16pt; margin: 0 0 2mm; } h2 { font-size: 11pt; margin: 0 0 1mm; } p { margin: 1mm 0; }
section + section { break-before: page; margin-top: 12mm; } footer { font-size: 8pt; margin-top: 3mm; }
.puzzles { display: grid; grid-template-columns: 1fr 1fr; gap: 4mm 8mm; margin-top: 4mm; }
article { break-inside: avoid; border-top: 1px solid #888; padding-top: 1.5mm; }
svg { display: block; width: 100%; height: 52mm; }
.answer { display: grid; grid-template-columns: 2fr 3fr; gap: 5mm; margin-top: 3mm; font-size: 9.5pt; }
.answer p { white-space: pre-wrap; margin: 0 0 0.5mm; } .blank { float: right; font-weight: normal; }";

fn text(text: &str) -> String {
    encode_text(&printable(text)).into()
}

impl Puzzle {
    fn picture(&self, look: Look, draw: impl Fn(&mut Scene)) -> String {
        let Ok(layout) = Layout::new(&self.position().graph) else { return String::new() };
        let mut scene = self.position().scene(&[], &layout);
        draw(&mut scene);
        scene.svg(look)
    }

    fn question(&self, number: usize, look: Look, site: &str) -> String {
        let Position { ruleset, mover, .. } = self.position();
        let side = if ruleset.has(Feature::Starter) { ruleset.side(*mover) } else { "You" };
        let (picture, link) = (self.picture(look, |_| {}), self.link(site));
        format!(
            "<article><h2>{number}. {side} to move <span class=\"blank\">Move: __________</span></h2>\n{picture}\
            <p><a href=\"{}\">Play puzzle {number}</a></p></article>\n",
            encode_double_quoted_attribute(&link)
        )
    }

    fn solution(&self, number: usize, look: Look) -> String {
        let (graph, why) = (&self.position().graph, self.answer.why());
        let picture = self.picture(look, |scene| why.iter().for_each(|why| why.draw(scene)));
        let moves = listed(self.winning.iter().map(|made| made.name(graph)), usize::MAX);
        let alike = if self.winning.len() > 1 { ", which are alike by symmetry" } else { "" };
        let lines =
            String::from_iter(why.iter().flat_map(|why| why.explain()).map(|line| format!("<p>{}</p>\n", text(&line))));
        format!(
            "<article class=\"answer\">{picture}<div><h2>{number}. {}{alike}</h2>\n{lines}\
            <p><i>Of {} moves. The weakest opponent that finds it is {}.</i></p></div></article>\n",
            text(&moves),
            self.moves,
            self.finder.name
        )
    }
}

impl Worksheet {
    /// The puzzles, the key, or both, each on pages of its own. `site` is the address of the page that the links open.
    pub fn to_html(&self, [has_puzzles, has_key]: [bool; 2], look: Look, site: &str, command: Option<&str>) -> String {
        let Some(ruleset) = self.puzzles.first().map(|puzzle| puzzle.position().ruleset) else { return String::new() };
        let title = text(&format!("{}: {} puzzles", ruleset.title, format!("{:?}", self.difficulty).to_lowercase()));
        let (all, footer) = (
            (1..).zip(&self.puzzles),
            format!("<footer>Sheet {}. Made by {}</footer>", self.seed, text(&made_by(command))),
        );
        let mut body = String::new();
        if has_puzzles {
            let task = "In each puzzle one move wins, apart from its mirror images. Find it, and say why it wins.";
            let puzzles = String::from_iter(all.clone().map(|(number, puzzle)| puzzle.question(number, look, site)));
            body += &format!(
                "<section><h1>{title}</h1>\n<p>{} {task}</p>\n<div class=\"puzzles\">\n{puzzles}</div>{footer}</section>\n",
                text(ruleset.rules)
            );
        }
        if has_key {
            let answers = String::from_iter(all.map(|(number, puzzle)| puzzle.solution(number, look)));
            body += &format!("<section><h1>Answers. {title}</h1>\n{answers}{footer}</section>\n");
        }
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title>\n<style>{STYLE}</style>\n{body}</html>\n"
        )
    }
}
