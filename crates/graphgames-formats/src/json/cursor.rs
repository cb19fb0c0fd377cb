//! A place in a JSON text, over jiter: our wording for its errors, and a limit on depth.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType};

use crate::Fault;
use crate::error::too_deep;
use crate::options::MAX_DEPTH;
use graphgames_core::text::quoted;

/// A clone returns to the same value later.
#[derive(Clone)]
pub(super) struct Json<'a> {
    text: &'a str,
    jiter: Jiter<'a>,
    depth: usize,
}

/// jiter hands back a slice of the text itself unless it had escapes to undo.
#[inline]
fn within<'a>(text: &'a str, part: &str) -> Cow<'a, str> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.get(start..start.saturating_add(part.len())).map_or_else(|| part.to_owned().into(), Cow::Borrowed)
}

impl<'a> Json<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, jiter: Jiter::new(text.as_bytes()).with_allow_inf_nan(), depth: 0 }
    }

    /// The offset of the next byte, for [`Json::fault_at`].
    pub(super) fn place(&self) -> usize {
        self.jiter.current_index()
    }

    pub(super) fn fault_at(&self, place: usize, cause: impl Into<Fault>) -> Fault {
        Fault::after(&self.text[..self.text.floor_char_boundary(place)], cause)
    }

    pub(super) fn fault(&self, cause: impl Into<Fault>) -> Fault {
        self.fault_at(self.place(), cause)
    }

    /// The first byte of what comes next.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<u8> {
        self.jiter.peek().ok().map(|peek| peek.into_inner())
    }

    /// The first byte inside the array or object that comes next.
    pub(super) fn peek_inside(&mut self) -> Option<u8> {
        self.peek()?;
        self.text.as_bytes()[self.place() + 1..].trim_ascii_start().first().copied()
    }

    pub(super) fn expected(&mut self, what: &str) -> Fault {
        self.peek();
        self.expected_at(self.place(), what)
    }

    fn expected_at(&self, place: usize, what: &str) -> Fault {
        match self.text[self.text.floor_char_boundary(place)..].trim_start().lines().next() {
            Some(found) => self.fault_at(place, format!("expected {what}, found {}", quoted(found))),
            None => {
                self.fault_at(self.text.trim_end().len(), format!("expected {what}, but the file ends; is it cut off?"))
            }
        }
    }

    fn refusal(&self, error: &JiterError, what: &str) -> Fault {
        use JsonErrorType::*;
        let place = error.index;
        match error.error_type {
            JiterErrorType::JsonError(EofWhileParsingString | ControlCharacterWhileParsingString) => {
                self.fault_at(place, "a string is not closed, or holds a control character")
            }
            JiterErrorType::JsonError(
                InvalidEscape | InvalidUnicodeCodePoint | LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape,
            ) => self.fault_at(place, "a string has a bad escape"),
            JiterErrorType::JsonError(TrailingComma) => {
                self.fault_at(place, "JSON allows no comma before this bracket")
            }
            JiterErrorType::JsonError(ExpectedColon) => self.expected_at(place, "a colon"),
            JiterErrorType::JsonError(KeyMustBeAString) => self.expected_at(place, "a string in double quotes"),
            _ => self.expected_at(place, what),
        }
    }

    /// Runs `item` for as long as `step` finds another. Its argument says whether it is the first.
    #[inline]
    fn items<T>(
        &mut self,
        [open, close]: [u8; 2],
        step: impl Fn(&mut Jiter<'a>, bool) -> Result<Option<T>, JiterError>,
        mut item: impl FnMut(&mut Self, T) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.peek() != Some(open) {
            return Err(self.expected(&char::from(open).to_string()));
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.fault(too_deep()));
        }
        let (mut first, what) = (true, if close == b']' { "a comma or ]" } else { "a comma or }" });
        while let Some(found) = step(&mut self.jiter, std::mem::take(&mut first)).map_err(|e| self.refusal(&e, what))? {
            item(self, found)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Calls `item` at each element, which it must consume.
    pub(super) fn array(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let step = |jiter: &mut Jiter, first| if first { jiter.known_array() } else { jiter.array_step() };
        self.items(*b"[]", step, |json, _| item(json))
    }

    /// Calls `member` with each key, at its value, which it must consume.
    pub(super) fn object(&mut self, mut member: impl FnMut(&mut Self, &str) -> Result<(), Fault>) -> Result<(), Fault> {
        let text = self.text;
        let step = |jiter: &mut Jiter, first| {
            Ok(if first { jiter.known_object()? } else { jiter.next_key()? }.map(|key| within(text, key)))
        };
        self.items(*b"{}", step, |json, key| {
            json.peek();
            member(json, &key)
        })
    }

    /// A string's content, or the spelling of a number or literal.
    pub(super) fn scalar(&mut self) -> Result<Cow<'a, str>, Fault> {
        let (text, start) = (self.text, self.peek().map(|byte| (byte, self.place())));
        let outcome = match start {
            Some((b'"', _)) => self.jiter.known_str().map(|string| within(text, string)),
            // A number is a name here, so it keeps its spelling.
            Some((byte, start)) if !b"[{".contains(&byte) => {
                self.jiter.next_skip().map(|()| text[start..self.place()].into())
            }
            _ => return Err(self.expected("a string or a number")),
        };
        outcome.map_err(|error| self.refusal(&error, "a string or a number"))
    }

    pub(super) fn skip(&mut self) -> Result<(), Fault> {
        match self.peek() {
            Some(b'[') => self.array(Self::skip),
            Some(b'{') => self.object(|json, _| json.skip()),
            _ => self.scalar().map(drop),
        }
    }

    /// A value as text: an array is spelled like `[0,1]`, and an object is passed over.
    pub(super) fn text(&mut self) -> Result<Option<Cow<'a, str>>, Fault> {
        match self.peek() {
            Some(b'{' | b'n') => self.skip().map(|()| None),
            Some(b'[') => {
                let mut parts = Some(String::new());
                self.array(|json| {
                    parts = parts.take().zip(json.text()?).map(|(parts, part)| parts + "," + &part);
                    Ok(())
                })?;
                Ok(parts.map(|parts| format!("[{}]", parts.get(1..).unwrap_or_default()).into()))
            }
            _ => self.scalar().map(Some),
        }
    }
}
