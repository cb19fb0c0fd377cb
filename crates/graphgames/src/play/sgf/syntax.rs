//! The syntax of the Smart Game Format: a tree of nodes, each with properties.

/// A node, in the order of the file.
pub(super) struct Node {
    pub(super) parent: Option<usize>,
    pub(super) line: usize,
    properties: Vec<(String, String)>,
}

impl Node {
    /// A property's values, trimmed and in lower case.
    pub(super) fn values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = String> + 'a {
        self.properties.iter().filter(move |(known, _)| known == key).map(|(_, value)| value.trim().to_lowercase())
    }
}

/// The nodes of the one game in a text, or the line and the cause of a fault.
pub(super) fn parse(text: &str) -> Result<Vec<Node>, (usize, &'static str)> {
    let (mut nodes, mut open, mut last) = (Vec::<Node>::new(), Vec::new(), None);
    let (mut line, mut key, mut value, mut before) = (1, String::new(), None::<String>, ' ');
    for c in text.chars() {
        line += usize::from(c == '\n');
        match (c, &mut value) {
            (']', Some(_)) if before != '\\' => {
                let node =
                    nodes.last_mut().filter(|_| !key.is_empty()).ok_or((line, "this value belongs to no property"))?;
                node.properties.extend(value.take().map(|value| (key.clone(), value)));
            }
            (_, Some(value)) => value.push(c),
            _ if c.is_whitespace() => continue,
            ('(', _) if open.is_empty() && !nodes.is_empty() => {
                return Err((line, "a second game starts here; save each in a file of its own"));
            }
            ('(', _) => open.push(last),
            _ if open.is_empty() => return Err((line, "there is text outside the game")),
            (')', _) => last = open.pop().flatten(),
            (';', _) if last.is_none() && !nodes.is_empty() => return Err((line, "the game has a second start")),
            (';', _) => nodes.push(Node { parent: last.replace(nodes.len()), line, properties: Vec::new() }),
            ('[', _) => value = Some(String::new()),
            // Early versions spell a key out in small letters between its capitals.
            _ if c.is_ascii_alphabetic() => {
                key.truncate(if before.is_ascii_alphabetic() { key.len() } else { 0 });
                key.extend(c.is_ascii_uppercase().then_some(c));
            }
            _ => return Err((line, "this is not SGF")),
        }
        before = if before == '\\' { ' ' } else { c };
    }
    if open.is_empty() && !nodes.is_empty() {
        Ok(nodes)
    } else {
        Err((line, "the game does not end; is the file cut off?"))
    }
}
