//! The text of a board expression, as a tree. It knows no operation but by name.

use super::operations::Operation;
use graphgames_core::text::{did_you_mean, grouped, nearest, quoted};

const LONGEST: usize = 4096;
const DEEPEST: usize = 32;

/// What is wrong, and at which byte of the text.
pub(super) struct Mistake {
    pub(super) at: usize,
    pub(super) cause: String,
}

pub(super) struct Node<'a> {
    /// The byte at which it starts.
    pub(super) at: usize,
    /// A board, a file, a vertex or a number, without its quotes. For a call, the operation's name.
    pub(super) text: &'a str,
    pub(super) call: Option<(Operation, Vec<Node<'a>>)>,
}

impl Node<'_> {
    pub(super) fn blame(&self, cause: impl ToString) -> Mistake {
        Mistake { at: self.at, cause: cause.to_string() }
    }

    /// The boards and files in it.
    pub(super) fn leaves(&self) -> Vec<&Self> {
        let Some((operation, arguments)) = &self.call else { return vec![self] };
        operation.graphs().iter().flat_map(|&place| arguments[place].leaves()).collect()
    }
}

/// The name before the bracket, if the text starts as a call. A file such as `sites (1).csv` does not.
pub(super) fn callee(text: &str) -> Option<&str> {
    let (name, rest) = text.split_once('(')?;
    let (name, argument) = (name.trim(), rest.split(')').next().unwrap_or_default());
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
    let is_copy = rest.contains(')') && argument.bytes().all(|byte| byte.is_ascii_digit()) && !argument.is_empty();
    (is_word && !is_copy).then_some(name)
}

pub(super) fn parse(text: &str) -> Result<Node<'_>, Mistake> {
    if text.len() > LONGEST {
        return Err(Mistake { at: 0, cause: format!("an expression may have up to {} bytes", grouped(LONGEST)) });
    }
    let mut reader = Reader { text, at: 0 };
    let node = reader.node(0)?;
    if reader.rest().is_empty() { Ok(node) } else { Err(reader.blame("the expression should end here")) }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// What follows any blanks, which are passed over.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn takes(&mut self, sign: char) -> bool {
        let is_next = self.rest().starts_with(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn blame(&self, cause: impl ToString) -> Mistake {
        Mistake { at: self.at, cause: cause.to_string() }
    }

    fn node(&mut self, depth: usize) -> Result<Node<'a>, Mistake> {
        let (rest, at) = (self.rest(), self.at);
        let Some(name) = callee(rest) else { return Ok(Node { at, text: self.word()?, call: None }) };
        let Some(operation) = Operation::named(name) else {
            let near = nearest(name, Operation::ALL.iter().map(|operation| operation.name()));
            return Err(self.blame(format!("there is no operation {}{}", quoted(name), did_you_mean(&near))));
        };
        if depth == DEEPEST {
            return Err(self.blame(format!("operations may nest {DEEPEST} deep")));
        }
        self.at += rest.find('(').unwrap_or_default() + 1;
        let mut arguments = vec![self.node(depth + 1)?];
        while self.takes(';') {
            arguments.push(self.node(depth + 1)?);
        }
        if !self.takes(')') {
            return Err(self.blame(format!("expected \";\" or the \")\" that closes {name}")));
        }
        if arguments.len() != operation.pattern().split(';').count() {
            let cause = format!("write it as {}, with semicolons between the arguments", operation.pattern());
            return Err(Mistake { at, cause });
        }
        Ok(Node { at, text: name, call: Some((operation, arguments)) })
    }

    /// Text in double quotes, or else up to the next semicolon or unmatched bracket.
    fn word(&mut self) -> Result<&'a str, Mistake> {
        let rest = self.rest();
        if let Some(inside) = rest.strip_prefix('"') {
            let (word, _) = inside.split_once('"').ok_or_else(|| self.blame("this quote is never closed"))?;
            self.at += word.len() + 2;
            return Ok(word);
        }
        let mut open = 0;
        let is_end = |c| {
            open += i32::from(c == '(') - i32::from(c == ')');
            c == ';' || open < 0
        };
        let word = rest[..rest.find(is_end).unwrap_or(rest.len())].trim_end();
        if word.is_empty() {
            return Err(self.blame("an argument is missing"));
        }
        self.at += word.len();
        Ok(word)
    }
}
