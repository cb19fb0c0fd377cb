//! Costs as sheets show them: `$1,250.50`, `1.250,50 €`, `CHF 1'250`.

use graphgames_core::text::quoted;
use graphgames_formats::Separator;

fn is_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20cf}')
}

/// Whether a header's word is a common currency's code.
pub(super) fn is_currency(word: &str) -> bool {
    let code = if word.len() == 4 { word.strip_prefix(['K', 'M']).unwrap_or(word) } else { word };
    "USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL ZAR".split(' ').any(|known| known == code)
}

pub(super) fn is_cost(cell: &str) -> bool {
    ['.', ','].into_iter().any(|decimal| value(split(cell).1, decimal).is_some())
}

/// The currency before or after a number, and the number.
fn split(cell: &str) -> (&str, &str) {
    let digits = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+');
    let start = cell.find(digits).unwrap_or(0);
    let end = cell.rfind(|c: char| c.is_ascii_digit()).map_or(cell.len(), |last| last + 1).max(start);
    let currency = match (cell[..start].trim(), cell[end..].trim()) {
        (currency, "") | ("", currency) => currency,
        _ => return ("", cell),
    };
    // A sign may have its country before it, as in US$. A k or an M after the number would be a factor.
    let letters = currency.trim_end_matches(is_sign);
    let capitals = letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let signed = letters.len() < currency.len()
        && capitals
        && (letters.is_empty() || start > 0 && !["K", "M"].contains(&letters));
    if signed || (capitals && letters.len() == 3) || ["kr", "zł", "Kč", "Ft"].contains(&currency) {
        return (currency, &cell[start..end]);
    }
    ("", cell)
}

/// Whether the `mark`s in a number's whole part stand between groups of three digits, or India's of two.
fn is_grouped(whole: &str, mark: char) -> bool {
    let groups: Vec<_> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && [2, 3].iter().any(|&size| middle.iter().all(|group| group.len() == size))
}

/// The number's value if `decimal` is its decimal mark.
fn value(number: &str, decimal: char) -> Option<f64> {
    let (whole, fraction) = number.split_at(number.find(decimal).unwrap_or(number.len()));
    let marks = [if decimal == '.' { ',' } else { '.' }, ' ', '\u{202f}', '\u{2009}', '\'', '’'];
    let whole = match marks.into_iter().find(|&mark| whole.contains(mark)) {
        Some(mark) => is_grouped(whole, mark).then(|| whole.replace(mark, ""))?,
        None => whole.into(),
    };
    (whole + &fraction.replacen(decimal, ".", 1)).parse().ok()
}

/// How a column writes its costs.
pub(super) struct Costs {
    separator: Separator,
    /// The decimal mark, if some costs can have only it and none only the other.
    decimal: Option<char>,
    currency: String,
}

impl Costs {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone, separator: Separator) -> Self {
        let only = |mark, other| {
            cells
                .clone()
                .map(|cell| split(cell).1)
                .any(|number| value(number, mark).is_some() && value(number, other).is_none())
        };
        let decimal = match (only('.', ','), only(',', '.')) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            _ => None,
        };
        Self { separator, decimal, currency: String::new() }
    }

    /// A cell's cost, which is NaN if it is no number.
    pub(super) fn read(&mut self, cell: &str) -> Result<f64, String> {
        let (currency, number) = split(cell);
        if self.currency.is_empty() {
            self.currency = currency.into();
        } else if !currency.is_empty() && currency != self.currency {
            return Err(format!(
                "the costs are in both {} and {}; give them in one",
                quoted(&self.currency),
                quoted(currency)
            ));
        }
        let (point, comma) = match (value(number, '.'), value(number, ',')) {
            (Some(point), Some(comma)) if point != comma && !point.is_nan() => (point, comma),
            (point, comma) => return Ok(point.or(comma).unwrap_or(f64::NAN)),
        };
        // `1,250` or `1.250`. Sheets that separate with semicolons write a decimal comma.
        let semicolons = self.separator == Separator::Semicolon;
        match (self.decimal, number.contains('.')) {
            (Some(mark), _) => Ok(if mark == '.' { point } else { comma }),
            (None, true) if !semicolons && currency.is_empty() => Ok(point),
            (None, false) if semicolons && currency.is_empty() => Ok(comma),
            (None, false) if self.separator == Separator::Comma || ["$", "£"].contains(&currency) => Ok(point),
            (None, true) if semicolons && currency == "€" => Ok(comma),
            (None, dotted) => Err(format!(
                "the {} in {} may mark thousands or decimals; drop it, or write two or four decimals",
                if dotted { "point" } else { "comma" },
                quoted(cell)
            )),
        }
    }
}
