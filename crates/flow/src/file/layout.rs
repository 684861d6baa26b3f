//! Laying out JSON for people.

/// A list or an object with nothing nested in it stays on one line up to this length.
const INLINE_LENGTH: usize = 60;

/// Each character of a JSON text, with whether it is punctuation or part of a number or a word.
pub(super) fn outside_strings(json: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut quoted, mut escaped) = (false, false);
    json.char_indices().map(move |(at, char)| {
        let outside = !quoted && char != '"';
        quoted ^= char == '"' && !escaped;
        escaped = char == '\\' && !escaped;
        (at, char, outside)
    })
}

/// Lays out compact JSON. Points and short lists keep to one line, which halves a file's length.
pub(super) fn indent(json: &str) -> String {
    let mut out = String::with_capacity(2 * json.len());
    let (mut depth, mut inline) = (0, false);
    let new_line = |out: &mut String, depth| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth));
    };
    for (at, char, outside) in outside_strings(json) {
        match char {
            '{' | '[' if outside => {
                let mut ahead = outside_strings(&json[at + 1..]).take(INLINE_LENGTH);
                let bracket = ahead.find(|&(_, char, outside)| outside && "{}[]".contains(char));
                inline = matches!(bracket, Some((_, '}' | ']', _)));
                out.push(char);
                if !inline {
                    depth += 1;
                    new_line(&mut out, depth);
                }
            }
            '}' | ']' if outside => {
                if !std::mem::take(&mut inline) {
                    depth -= 1;
                    new_line(&mut out, depth);
                }
                out.push(char);
            }
            ',' if outside && !inline => {
                out.push(char);
                new_line(&mut out, depth);
            }
            ',' | ':' if outside => out.extend([char, ' ']),
            _ => out.push(char),
        }
    }
    out + "\n"
}
