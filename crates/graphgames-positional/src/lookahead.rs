//! A guess at the best move, where there is no time to solve: alpha-beta over the likeliest moves, ever deeper.

use crate::bits::Cell;
use crate::board::{Assessment, Board, MAKER, Scratch, State};
use graphgames_core::budget::{Meter, Stop};

/// How many moves are tried at each depth.
const WIDTHS: [usize; 6] = [12, 8, 6, 5, 4, 4];
const WON: f32 = 1e6;

struct Tree<'a, const W: usize> {
    board: &'a dyn Board<W>,
    meter: &'a Meter,
    scratch: &'a mut Scratch<W>,
}

impl<const W: usize> Tree<'_, W> {
    /// The mover's score.
    fn score(&mut self, state: State<W>, widths: &[usize], mut least: f32, most: f32) -> Result<f32, Stop> {
        self.meter.check()?;
        let (state, _) = self.board.filled(state, self.scratch);
        // A win with a large carrier is harder to see through, so the loser prefers it.
        let prospect = match self.board.assess(state, self.scratch) {
            Assessment::Decided(side, threat) => {
                return Ok((WON - threat.carrier.len() as f32) * if side == state.mover { 1.0 } else { -1.0 });
            }
            Assessment::Open(prospect) if prospect.moves.is_empty() => return Ok(-WON / 2.0),
            Assessment::Open(prospect) => prospect,
        };
        let Some((&width, deeper)) = widths.split_first() else {
            return Ok(if state.mover == MAKER { prospect.score } else { -prospect.score });
        };
        for &cell in prospect.moves.iter().take(width) {
            least = least.max(-self.score(state.after(cell), deeper, -most, -least)?);
            if least >= most {
                break;
            }
        }
        Ok(least)
    }
}

/// The best of `moves`, which come likeliest first, as far as `depth` moves ahead or the time allows.
pub(crate) fn choose<const W: usize>(
    board: &dyn Board<W>,
    state: State<W>,
    mut moves: Vec<Cell>,
    depth: usize,
    meter: &Meter,
    scratch: &mut Scratch<W>,
) -> Cell {
    let mut tree = Tree { board, meter, scratch };
    moves.truncate(WIDTHS[0]);
    for depth in (1..=depth.min(WIDTHS.len())).filter(|_| moves.len() > 1).collect::<Vec<_>>() {
        let mut best = f32::NEG_INFINITY;
        for place in 0..moves.len() {
            let score = tree.score(state.after(moves[place]), &WIDTHS[1..depth], f32::NEG_INFINITY, -best);
            let Ok(score) = score else { return moves[0] };
            if -score > best {
                best = -score;
                moves[..=place].rotate_right(1);
            }
        }
    }
    moves[0]
}
