//! Formulas in a family's parameters, written as in Python: `2*n + 1`, or `0 if n % 4 == 0 else 1`.

use std::fmt;

use graphgames_core::text::quoted;

const LONGEST: usize = 1000;
const DEEPEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Below,
    Above,
    Xor,
    Plus,
    Minus,
    Power,
    Times,
    Over,
    Modulo,
    Distance,
    Min,
    Max,
}

/// The spellings of each sign, and how tightly it binds. A longer spelling comes before one that it starts with.
const SIGNS: [(&str, Sign, u8); 21] = [
    ("or", Sign::Or, 1),
    ("and", Sign::And, 2),
    ("==", Sign::Equal, COMPARISON),
    ("=", Sign::Equal, COMPARISON),
    ("!=", Sign::Unequal, COMPARISON),
    ("≠", Sign::Unequal, COMPARISON),
    ("<=", Sign::AtMost, COMPARISON),
    ("≤", Sign::AtMost, COMPARISON),
    (">=", Sign::AtLeast, COMPARISON),
    ("≥", Sign::AtLeast, COMPARISON),
    ("<", Sign::Below, COMPARISON),
    (">", Sign::Above, COMPARISON),
    ("xor", Sign::Xor, 5),
    ("+", Sign::Plus, 6),
    ("-", Sign::Minus, 6),
    ("**", Sign::Power, 9),
    ("*", Sign::Times, PRODUCT),
    ("//", Sign::Over, PRODUCT),
    ("/", Sign::Over, PRODUCT),
    ("%", Sign::Modulo, PRODUCT),
    ("mod", Sign::Modulo, PRODUCT),
];
const COMPARISON: u8 = 4;
const PRODUCT: u8 = 7;

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Number(i128),
    Name(String),
    Pair(Sign, Box<[Self; 2]>),
    /// The test, and the results if it holds and if not.
    If(Box<[Self; 3]>),
    /// An index, and the list that it picks from.
    Pick(Box<Self>, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(i128),
    Truth(bool),
    /// An outcome.
    Word(&'static str),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

impl Value {
    pub(super) fn number(self) -> Result<i128, String> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Truth(truth) => Ok(truth.into()),
            Self::Word(word) => Err(format!("{} is no number", quoted(word))),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

fn pair(sign: Sign, left: Formula, right: Formula) -> Formula {
    Formula::Pair(sign, Box::new([left, right]))
}

impl Reader<'_> {
    fn takes(&mut self, text: &str) -> bool {
        let is_word = |rest: &&str| !(text.starts_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic));
        self.rest.trim_start().strip_prefix(text).filter(is_word).map(|rest| self.rest = rest).is_some()
    }

    fn blame(&self, expected: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {expected} at the end"),
            rest if rest.starts_with('^') => "write ** for a power, or xor for the nim sum".into(),
            rest => format!("expected {expected} before {}", quoted(rest)),
        }
    }

    fn needs(&mut self, text: &str) -> Result<(), String> {
        if self.takes(text) { Ok(()) } else { Err(self.blame(&quoted(text))) }
    }

    fn whole(&mut self) -> Result<Formula, String> {
        let first = self.binding(1)?;
        if !self.takes("if") {
            return Ok(first);
        }
        let test = self.binding(1)?;
        self.needs("else")?;
        Ok(Formula::If(Box::new([test, first, self.whole()?])))
    }

    /// A formula whose signs bind at least this tightly.
    fn binding(&mut self, least: u8) -> Result<Formula, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("a formula may nest {DEEPEST} deep"));
        }
        let (mut left, mut compared) = (self.atom()?, None);
        loop {
            let before = self.rest;
            let Some(&(_, sign, power)) =
                SIGNS.iter().find(|(text, ..)| self.takes(text)).filter(|sign| sign.2 >= least)
            else {
                (self.rest, self.depth) = (before, self.depth - 1);
                return Ok(left);
            };
            let right = self.binding(power + u8::from(sign != Sign::Power))?;
            // As in mathematics, `a < b < c` compares b twice. Copies within copies would double the size each time.
            if power == COMPARISON && compared.as_ref().is_some_and(|middle: &Formula| middle.size() > LONGEST) {
                return Err("too many comparisons are chained; use and".into());
            }
            left = match std::mem::replace(&mut compared, (power == COMPARISON).then(|| right.clone())) {
                Some(middle) if power == COMPARISON => pair(Sign::And, left, pair(sign, middle, right)),
                _ => pair(sign, left, right),
            };
        }
    }

    fn list(&mut self, close: &str) -> Result<Vec<Formula>, String> {
        let mut items = vec![self.whole()?];
        while self.takes(",") {
            items.push(self.whole()?);
        }
        self.needs(close).map(|()| items)
    }

    fn atom(&mut self) -> Result<Formula, String> {
        if self.takes("-") {
            return Ok(pair(Sign::Minus, Formula::Number(0), self.binding(PRODUCT + 1)?));
        }
        if self.takes("not") {
            return Ok(pair(Sign::Equal, self.binding(COMPARISON)?, Formula::Number(0)));
        }
        if self.takes("(") {
            return self.whole().and_then(|inner| self.needs(")").map(|()| inner));
        }
        if self.takes("[") {
            let items = self.list("]")?;
            self.needs("[")?;
            return self.whole().and_then(|index| self.needs("]").map(|()| Formula::Pick(index.into(), items)));
        }
        let rest = self.rest.trim_start();
        let is_digit = rest.starts_with(|c: char| c.is_ascii_digit());
        let is_part = |c: char| if is_digit { c.is_ascii_digit() } else { c.is_alphabetic() };
        let (word, rest) = rest.split_at(rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
        if word.is_empty() {
            return Err(self.blame("a number or a name"));
        }
        self.rest = rest;
        if is_digit {
            let number = Formula::Number(word.parse().map_err(|_| format!("{word} is too great"))?);
            let has_factor = rest.starts_with(|c: char| c.is_alphabetic() || c == '(');
            return Ok(if has_factor { pair(Sign::Times, number, self.binding(PRODUCT + 1)?) } else { number });
        }
        if !self.takes("(") {
            return Ok(Formula::Name(word.into()));
        }
        let mut items = self.list(")")?.into_iter();
        match (word, items.next(), items.len()) {
            ("abs", Some(one), 0) => Ok(pair(Sign::Distance, one, Formula::Number(0))),
            ("min", Some(one), 1..) => Ok(items.fold(one, |left, right| pair(Sign::Min, left, right))),
            ("max", Some(one), 1..) => Ok(items.fold(one, |left, right| pair(Sign::Max, left, right))),
            _ => Err("the functions are abs(a), min(a, b) and max(a, b)".into()),
        }
    }
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        // A parameter may have any letters for its name.
        if !text.is_empty() && text.chars().all(char::is_alphabetic) {
            return Ok(Self::Name(text.into()));
        }
        if text.len() > LONGEST {
            return Err(format!("a formula may have up to {LONGEST} bytes"));
        }
        let mut reader = Reader { rest: text, depth: 0 };
        let formula = reader.whole()?;
        if reader.rest.trim().is_empty() { Ok(formula) } else { Err(reader.blame("a sign")) }
    }

    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Pair(_, parts) => parts.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Pick(index, items) => items.iter().chain([&**index]).collect(),
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().into_iter().map(Self::size).sum::<usize>()
    }

    /// From left to right, with repeats.
    pub(super) fn names(&self) -> Vec<&str> {
        if let Self::Name(name) = self { vec![name] } else { self.parts().into_iter().flat_map(Self::names).collect() }
    }

    /// Division rounds down, so a remainder is never negative.
    pub(super) fn value(&self, meaning: &dyn Fn(&str) -> Option<Value>) -> Result<Value, String> {
        let number = |part: &Self| part.value(meaning)?.number();
        let (sign, [left, right]) = match self {
            Self::Number(number) => return Ok(Value::Number(*number)),
            Self::Name(name) => return meaning(name).ok_or_else(|| format!("{} means nothing here", quoted(name))),
            Self::If(parts) => return parts[if number(&parts[0])? != 0 { 1 } else { 2 }].value(meaning),
            Self::Pick(index, items) => {
                let index = number(index)?;
                let item = usize::try_from(index).ok().and_then(|index| items.get(index));
                return item.ok_or_else(|| format!("the list has no item {index}"))?.value(meaning);
            }
            Self::Pair(sign, parts) => (*sign, &**parts),
        };
        let (a, b) = match (sign, left.value(meaning)?) {
            (Sign::Or | Sign::And, first) if (first.number()? != 0) == (sign == Sign::Or) => {
                return Ok(Value::Truth(sign == Sign::Or));
            }
            (Sign::Equal | Sign::Unequal, first @ Value::Word(_)) => match right.value(meaning)? {
                second @ Value::Word(_) => return Ok(Value::Truth((first == second) == (sign == Sign::Equal))),
                second => (first.number()?, second.number()?),
            },
            (_, first) => (first.number()?, number(right)?),
        };
        let truth = |truth| Some(Value::Truth(truth));
        let found = match sign {
            Sign::Or | Sign::And => truth(b != 0),
            Sign::Equal => truth(a == b),
            Sign::Unequal => truth(a != b),
            Sign::AtMost => truth(a <= b),
            Sign::AtLeast => truth(a >= b),
            Sign::Below => truth(a < b),
            Sign::Above => truth(a > b),
            Sign::Over | Sign::Modulo if b <= 0 => return Err(format!("it divides by {b}")),
            Sign::Power if b < 0 => return Err(format!("it has the power {b}")),
            Sign::Power => b.try_into().ok().and_then(|b| a.checked_pow(b)).map(Value::Number),
            Sign::Plus => a.checked_add(b).map(Value::Number),
            Sign::Minus => a.checked_sub(b).map(Value::Number),
            Sign::Times => a.checked_mul(b).map(Value::Number),
            Sign::Xor => Some(Value::Number(a ^ b)),
            Sign::Over => Some(Value::Number(a.div_euclid(b))),
            Sign::Modulo => Some(Value::Number(a.rem_euclid(b))),
            Sign::Distance => a.abs_diff(b).try_into().ok().map(Value::Number),
            Sign::Min => Some(Value::Number(a.min(b))),
            Sign::Max => Some(Value::Number(a.max(b))),
        };
        found.ok_or_else(|| "a number in it is too great".into())
    }

    /// A factor for each of the `free` names and then a constant, if it is such a sum.
    pub(super) fn affine(&self, free: &[&str], meaning: &dyn Fn(&str) -> Option<Value>) -> Option<Vec<i128>> {
        let (mut form, is_fixed) =
            (vec![0; free.len() + 1], |part: &Self| part.names().iter().all(|name| !free.contains(name)));
        match self {
            _ if is_fixed(self) => form[free.len()] = self.value(meaning).and_then(Value::number).ok()?,
            Self::Name(name) => form[free.iter().position(|own| own == name)?] = 1,
            Self::Pair(sign, parts) => {
                let (left, right) = (parts[0].affine(free, meaning)?, parts[1].affine(free, meaning)?);
                let each = |(&a, &b): (&i128, &i128)| match sign {
                    Sign::Plus => a.checked_add(b),
                    Sign::Minus => a.checked_sub(b),
                    Sign::Times if is_fixed(&parts[0]) => left[free.len()].checked_mul(b),
                    Sign::Times if is_fixed(&parts[1]) => right[free.len()].checked_mul(a),
                    _ => None,
                };
                form = left.iter().zip(&right).map(each).collect::<Option<_>>()?;
            }
            _ => return None,
        }
        Some(form)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<String, String> {
        let meaning = |name: &str| match name {
            "n" => Some(Value::Number(7)),
            "first" | "winner" => Some(Value::Word("first")),
            _ => None,
        };
        Ok(Formula::parse(text)?.value(&meaning)?.to_string())
    }

    #[test]
    fn formulas_mean_what_they_do_in_python() {
        for (text, expected) in [
            ("2*n+1", "15"),
            ("2n + 3(n - 1)", "32"),
            ("20 - n - 3", "10"),
            ("-n % 4", "1"),
            ("-n // 2", "-4"),
            ("-2**2", "-4"),
            ("2**3**2", "512"),
            ("2n**2", "98"),
            ("n xor 1 + 1", "5"),
            ("1 < n < 5", "false"),
            ("not n mod 2 = 0 and n >= 7", "true"),
            ("n > 1 or 1 / 0", "true"),
            ("1 if n < 3 else 2 if n < 5 else 3", "3"),
            ("[4, 5, 6][n % 3]", "5"),
            ("max(1, abs(2 - n), 3)", "5"),
            ("winner != first", "false"),
        ] {
            assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        let deep = "(".repeat(99) + "1";
        for (text, cause) in [
            ("n^2", "write **"),
            ("n +", "at the end"),
            ("(n", "\")\""),
            ("n n", "a sign"),
            ("k + 1", "\"k\" means nothing"),
            ("n / (7 - n)", "divides by 0"),
            ("n ** 99", "too great"),
            ("[1][n]", "no item 7"),
            ("first + 1", "no number"),
            ("sin(n)", "the functions are"),
            (&deep, "nest"),
        ] {
            assert!(value(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
