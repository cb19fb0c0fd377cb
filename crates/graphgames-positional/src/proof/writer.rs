//! The steps of a proof, as `docs/certificates.md` specifies them.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use crate::bits::{Bits, Cell};
use crate::board::{Scratch, Step};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Won,
    Link,
    Chain,
    Either,
    Pairing,
    Potential,
    Dead,
    Exchange,
    Capture,
    Far,
    Delay,
    Claim,
}

/// What follows a step's kind and side.
pub(super) enum Field<const W: usize> {
    Number(usize),
    Cell(Cell),
    /// One more than the cell, or 0.
    Key(Option<Cell>),
    Cells(Bits<W>),
    /// An earlier step, which is written as how far back it lies.
    Fact(u32),
}

pub(super) struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    order: usize,
    count: u32,
    /// Steps that need not be written again. It is emptied when it has `most_known`.
    known: HashMap<Box<[u8]>, u32, foldhash::fast::FixedState>,
    most_known: usize,
    record: Vec<u8>,
    pub(super) bytes: u64,
}

fn push(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl<'a> Writer<'a> {
    pub(super) fn new(out: &'a mut dyn Write, header: &[u8], order: usize, memory: usize) -> io::Result<Self> {
        let (out, known) = (BufWriter::with_capacity(1 << 16, out), HashMap::default());
        let mut writer = Self { out, order, count: 0, known, most_known: memory / 96, record: header.into(), bytes: 0 };
        writer.out.write_all(b"graphgames-proof\n")?;
        writer.send().map(|()| writer)
    }

    fn send(&mut self) -> io::Result<()> {
        let mut length = Vec::new();
        push(&mut length, self.record.len());
        self.bytes += (length.len() + self.record.len()) as u64;
        self.out.write_all(&length)?;
        self.out.write_all(&self.record)
    }

    fn encode<const W: usize>(&mut self, head: u8, fields: &[Field<W>], fact: impl Fn(u32) -> u32) {
        self.record.clear();
        self.record.push(head);
        for field in fields {
            match *field {
                Field::Number(number) => push(&mut self.record, number),
                Field::Cell(cell) => push(&mut self.record, cell.into()),
                Field::Key(key) => push(&mut self.record, key.map_or(0, |key| usize::from(key) + 1)),
                Field::Fact(number) => push(&mut self.record, fact(number) as usize),
                Field::Cells(cells) => {
                    self.record.extend(cells.0.into_iter().flat_map(u64::to_le_bytes).take(self.order.div_ceil(8)));
                }
            }
        }
    }

    /// Returns the step's number.
    pub(super) fn step<const W: usize>(&mut self, kind: Kind, side: usize, fields: &[Field<W>]) -> io::Result<u32> {
        let (head, number) = (2 * kind as u8 + side as u8, self.count);
        self.encode(head, fields, |fact| fact);
        if let Some(&known) = self.known.get(&self.record[..]) {
            return Ok(known);
        }
        if self.known.len() >= self.most_known {
            self.known.clear();
        }
        self.known.insert(self.record[..].into(), number);
        self.encode(head, fields, |fact| number - fact);
        self.count = number.checked_add(1).ok_or_else(|| io::Error::other("the proof would have over 2³² steps"))?;
        self.send().map(|()| number)
    }

    pub(super) fn either<const W: usize>(
        &mut self,
        side: usize,
        options: impl IntoIterator<Item = (u32, Option<Cell>)>,
    ) -> io::Result<u32> {
        let fields = options.into_iter().flat_map(|(fact, key)| [Field::<W>::Fact(fact), Field::Key(key)]);
        self.step(Kind::Either, side, &Vec::from_iter(fields))
    }

    /// Writes one of an assessment's reasons, after those that it rests on. `done` has those that are written.
    pub(super) fn reason<const W: usize>(
        &mut self,
        scratch: &Scratch<W>,
        side: usize,
        step: u32,
        done: &mut HashMap<u32, u32>,
    ) -> io::Result<u32> {
        if let Some(&number) = done.get(&step) {
            return Ok(number);
        }
        let number = match &scratch.steps[step as usize] {
            &Step::Won(owned) => self.step(Kind::Won, side, &[Field::Cells(owned)]),
            &Step::Link([a, b], owned) => {
                self.step(Kind::Link, side, &[Field::Cell(a), Field::Cell(b), Field::Cells(owned)])
            }
            &Step::Chain([a, b], via) => {
                let [a, b] = [self.reason(scratch, side, a, done)?, self.reason(scratch, side, b, done)?];
                self.step::<W>(Kind::Chain, side, &[Field::Fact(a), Field::Fact(b), Field::Cell(via)])
            }
            Step::Either(places) => {
                let options = scratch.options[places.start as usize..places.end as usize].iter();
                let options = options.map(|option| Ok((self.reason(scratch, side, option.step, done)?, option.key)));
                let options = options.collect::<io::Result<Vec<_>>>()?;
                self.either::<W>(side, options)
            }
            Step::Pairing(owned, pairs) => {
                let cells = pairs.as_flattened().iter().map(|&cell| Field::Cell(cell));
                self.step(Kind::Pairing, side, &Vec::from_iter([Field::Cells(*owned)].into_iter().chain(cells)))
            }
            &Step::Potential(owned, carrier) => self.step(Kind::Potential, side, &[owned, carrier].map(Field::Cells)),
        }?;
        done.insert(step, number);
        Ok(number)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}
