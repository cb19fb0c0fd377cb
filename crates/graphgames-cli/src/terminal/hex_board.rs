//! A Hex board in characters, with its letters above and its numbers beside.

use graphgames::scene::{Mark, Role, Scene};
use graphgames_core::graph::Rhombus;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::text_board::{decorate, stone};

/// Draws the board, and returns how many cells had no room.
pub(super) fn draw(scene: &Scene, board: Rhombus, area: Rect, buffer: &mut Buffer) -> usize {
    let (rows, columns) = (board.rows as i32, board.columns as i32);
    let width = |step: i32| step * columns + step / 2 * (rows - 1) + 8;
    let step = if width(4) <= area.width.into() { 4 } else { 2 };
    let down = if step == 4 && 2 * rows + 3 <= area.height.into() { 2 } else { 1 };
    let left = ((i32::from(area.width) - width(step)) / 2).max(0) + 4;
    let top = ((i32::from(area.height) - down * (rows - 1) - 4) / 2).max(0) + 2;
    let mut write = |[x, y]: [i32; 2], text: &str, style: Style| {
        let fits =
            x >= 0 && x + text.chars().count() as i32 <= area.width.into() && (0..area.height.into()).contains(&y);
        fits.then(|| buffer.set_string(area.x + x as u16, area.y + y as u16, text, style)).is_some()
    };
    let at = |row: i32, column: i32| [left + step * column + step / 2 * row, top + down * row];
    let (short, cut, mut hidden) = (Style::new().light_blue(), Style::new().light_red(), 0);
    for column in 0..columns {
        let ([x, y], [far, last]) = (at(0, column), at(rows - 1, column));
        write([x - 1, y - 2], &Rhombus::letters(column as u32), Style::new().bold());
        write([x - 1, y - 1], &"━".repeat(step as usize), short);
        write([far - 1, last + 1], &"━".repeat(step as usize), short);
    }
    for row in 0..rows {
        let [x, y] = at(row, 0);
        write([x - 4, y], &format!("{:>2}", row + 1), Style::new().bold());
        [x - 2, at(row, columns - 1)[0] + 2].into_iter().for_each(|x| _ = write([x, y], "╲", cut));
        for column in 0..columns {
            let (mark, [x, y]) = (scene.vertex(board.cell(row as u32, column as u32)), at(row, column));
            let (text, style) = decorate(glyph(mark), mark);
            let text = if mark.is(Role::Winning) && !mark.is(Role::Suggested) { glyph(mark) } else { &text };
            hidden += usize::from(!write([x - text.chars().count() as i32 / 2, y], text, style));
        }
    }
    hidden
}

fn glyph(mark: &Mark) -> &'static str {
    match stone(mark) {
        Some(stone) => stone,
        None if mark.is(Role::Winning) => "*",
        None if mark.group().is_some() => "+",
        None => "·",
    }
}
